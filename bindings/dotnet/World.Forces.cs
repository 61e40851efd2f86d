#nullable enable
using System;
using static CrowdSim.Native;

namespace CrowdSim
{
    // Squads, spoken orders, rival crowds and compounds.
    public sealed unsafe partial class World
    {
        /// <summary>Officers join it by their Squad field. The ladder is one of the model's.</summary>
        public uint AddSquad(SquadDef def, string? ladder = null)
        {
            uint id;
            fixed (byte* name = Utf8.Encode(ladder))
            {
                def.Ladder = name;
                Check(crowd_add_squad(Handle, &def, &id));
            }
            return id;
        }

        /// <summary>A null ladder leaves the squad on the one it has.</summary>
        public void CommandSquad(uint squad, SquadDef def, string? ladder = null)
        {
            fixed (byte* name = Utf8.Encode(ladder))
            {
                def.Ladder = name;
                Check(crowd_command_squad(Handle, squad, &def));
            }
        }

        public void RemoveSquad(uint squad) => Check(crowd_remove_squad(Handle, squad));

        public int ListSquads(Span<uint> ids)
        {
            uint count;
            fixed (uint* first = ids)
                Check(crowd_list_squads(Handle, first, (uint)ids.Length, &count));
            return (int)count;
        }

        public SquadInfo GetSquad(uint squad, out string rung)
        {
            var info = new SquadInfo { Size = (uint)sizeof(SquadInfo) };
            Check(crowd_get_squad(Handle, squad, &info));
            rung = Utf8.Decode(info.RungName);
            return info;
        }

        /// <summary>Says it once; more people follow it each time that it is said.</summary>
        public void Announce(AnnouncementDef def) => Check(crowd_announce(Handle, &def));

        /// <summary>All are values of the Crowd field. They replace any rivals before.</summary>
        public void SetRivals(uint crowd, ReadOnlySpan<uint> rivals)
        {
            fixed (uint* first = &Start(rivals))
                Check(crowd_set_rivals(Handle, crowd, first, (uint)rivals.Length));
        }

        public int ListRivals(uint crowd, Span<uint> rivals)
        {
            uint count;
            fixed (uint* first = rivals)
                Check(crowd_list_rivals(Handle, crowd, first, (uint)rivals.Length, &count));
            return (int)count;
        }

        public uint AddCompound(uint area, ReadOnlySpan<Segment> gates, Wall wall = Wall.Fence)
        {
            CompoundDef def = CompoundDef.Default;
            (def.Area, def.Wall, def.GateCount) = (area, wall, (uint)gates.Length);
            uint id;
            fixed (Segment* first = &Start(gates))
            {
                def.Gates = first;
                Check(crowd_add_compound(Handle, &def, &id));
            }
            return id;
        }

        public void RemoveCompound(uint compound) => Check(crowd_remove_compound(Handle, compound));

        public int ListCompounds(Span<uint> ids)
        {
            uint count;
            fixed (uint* first = ids)
                Check(crowd_list_compounds(Handle, first, (uint)ids.Length, &count));
            return (int)count;
        }

        public CompoundDef GetCompound(uint compound, out Segment[] gates)
        {
            CompoundDef def = CompoundDef.Default;
            Check(crowd_get_compound(Handle, compound, &def));
            gates = CopyOf(def.Gates, def.GateCount);
            return def;
        }
    }
}
