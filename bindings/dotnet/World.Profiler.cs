#nullable enable
using System.Runtime.InteropServices;
using static CrowdSim.Native;

namespace CrowdSim
{
    /// <summary>Runs on the thread that calls Step, and must not call the world.</summary>
    public delegate void PhaseMarker(Phase phase, bool hasEnded);

    public sealed unsafe partial class World
    {
        /// <summary>Times each phase from 0. The marker hears each begin and end.</summary>
        public void StartProfiler(PhaseMarker? marker = null)
        {
            ProfilerDef def = ProfilerDef.Default;
            def.Mark = Callbacks.PointerFor(marker);
            def.User = (void*)GCHandle.ToIntPtr(Handle.User);
            Check(crowd_set_profiler(Handle, &def));
            callbacks.Marker = marker;
        }

        public void StopProfiler()
        {
            Check(crowd_set_profiler(Handle, null));
            callbacks.Marker = null;
        }

        /// <summary>Wall-clock seconds since StartProfiler; 0 while it is stopped.</summary>
        public double GetPhaseTime(Phase phase)
        {
            double seconds;
            Check(crowd_get_phase_time(Handle, phase, &seconds));
            return seconds;
        }
    }
}
