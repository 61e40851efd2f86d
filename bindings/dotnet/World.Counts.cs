using System;
using static CrowdSim.Native;

namespace CrowdSim
{
    // Signals and bonds.
    public sealed unsafe partial class World
    {
        /// <summary>Counts those who cross a line, or who are in an area.</summary>
        public uint AddCounter(CounterDef def, string name)
        {
            uint id;
            fixed (byte* text = Utf8.Encode(name))
            {
                def.Name = text;
                Check(crowd_add_counter(Handle, &def, &id));
            }
            return id;
        }

        public void RemoveCounter(uint counter) => Check(crowd_remove_counter(Handle, counter));

        public int ListCounts(Span<Count> counts)
        {
            uint count;
            fixed (Count* first = counts)
                Check(crowd_list_counts(Handle, first, (UIntPtr)sizeof(Count), (uint)counts.Length, &count));
            return (int)count;
        }

        /// <summary>Each exit that anyone has, may choose or has left by.</summary>
        public int ListExits(Span<Count> exits)
        {
            uint count;
            fixed (Count* first = exits)
                Check(crowd_list_exits(Handle, first, (UIntPtr)sizeof(Count), (uint)exits.Length, &count));
            return (int)count;
        }

        public static string NameOf(Count count) => Utf8.Decode(count.Name);

        /// <summary>Exits are counted by their names.</summary>
        public void NameArea(uint area, string name)
        {
            fixed (byte* text = Utf8.Encode(name))
                Check(crowd_name_area(Handle, area, text));
        }

        public Clearance GetClearance()
        {
            var clearance = new Clearance { Size = (uint)sizeof(Clearance) };
            Check(crowd_get_clearance(Handle, &clearance));
            return clearance;
        }
    }
}
