using System;
using static CrowdSim.Native;

namespace CrowdSim
{
    public sealed unsafe partial class World
    {
        /// <summary>One of the model's weapons, such as "tear_gas", to adjust and then deploy.</summary>
        public NlwDef NlwPreset(string name)
        {
            NlwDef def = NlwDef.Default;
            fixed (byte* text = Utf8.Encode(name))
                Check(crowd_nlw_preset(Handle, text, &def));
            return def;
        }

        public ulong DeployNlw(NlwDef def)
        {
            ulong id;
            Check(crowd_deploy_nlw(Handle, &def, &id));
            return id;
        }

        /// <summary>False if the weapon has stopped.</summary>
        public bool AimNlw(ulong nlw, Vec3 position, Vec3 target) =>
            CheckUnlessStale(crowd_aim_nlw(Handle, nlw, &position, &target));

        /// <summary>False if the weapon had already stopped.</summary>
        public bool StopNlw(ulong nlw) => CheckUnlessStale(crowd_stop_nlw(Handle, nlw));

        /// <summary>Those in effect.</summary>
        public int ListNlws(Span<ulong> ids)
        {
            uint count;
            fixed (ulong* first = ids)
                Check(crowd_list_nlws(Handle, first, (uint)ids.Length, &count));
            return (int)count;
        }

        /// <summary>In m/s. Clouds drift with it.</summary>
        public Vec2 Wind
        {
            get
            {
                Vec2 wind;
                Check(crowd_get_wind(Handle, &wind));
                return wind;
            }
            set => Check(crowd_set_wind(Handle, &value));
        }

        /// <summary>The thrown objects in the air; at most 1,024.</summary>
        public int ListMissiles(Span<Missile> missiles)
        {
            uint count;
            fixed (Missile* first = missiles)
                Check(crowd_list_missiles(Handle, first, (UIntPtr)sizeof(Missile), (uint)missiles.Length, &count));
            return (int)count;
        }

        public NlwDef GetNlw(ulong nlw)
        {
            NlwDef def = NlwDef.Default;
            Check(crowd_get_nlw(Handle, nlw, &def));
            return def;
        }
    }
}
