using System;
using static CrowdSim.Native;

namespace CrowdSim
{
    // Viewers, the player's deeds, places, sound, debug lines, and changing a world as it runs.
    public sealed unsafe partial class World
    {
        /// <summary>Replaces them. While there are any, detail falls with distance from the nearest.</summary>
        public void SetViewers(ReadOnlySpan<ViewerDef> viewers)
        {
            CheckDefs(viewers, 0);
            fixed (ViewerDef* first = &Start(viewers))
                Check(crowd_set_viewers(Handle, first, (uint)viewers.Length));
        }

        public int ListViewers(Span<ViewerDef> viewers)
        {
            uint count;
            fixed (ViewerDef* first = viewers)
                Check(crowd_list_viewers(Handle, first, (UIntPtr)sizeof(ViewerDef), (uint)viewers.Length, &count));
            return (int)count;
        }

        /// <summary>The impulse of a shove is in N s. False if either agent has gone.</summary>
        public bool Provoke(Provocation kind, ulong agent, ulong by, float impulse = Constants.Auto)
        {
            ProvocationDef def = ProvocationDef.Default;
            (def.Kind, def.Agent, def.By, def.Impulse) = (kind, agent, by, impulse);
            return CheckUnlessStale(crowd_provoke(Handle, &def));
        }

        public uint AddPlace(PlaceDef def)
        {
            uint id;
            Check(crowd_add_place(Handle, &def, &id));
            return id;
        }

        public void RemovePlace(uint place) => Check(crowd_remove_place(Handle, place));

        public int ListPlaces(Span<uint> ids)
        {
            uint count;
            fixed (uint* first = ids)
                Check(crowd_list_places(Handle, first, (uint)ids.Length, &count));
            return (int)count;
        }

        public PlaceDef GetPlace(uint place)
        {
            PlaceDef def = PlaceDef.Default;
            Check(crowd_get_place(Handle, place, &def));
            return def;
        }

        /// <summary>How many of those selected make this sound, and where.</summary>
        public Sound Listen(Voice voice, Selection who = default)
        {
            var sound = new Sound { Size = (uint)sizeof(Sound) };
            ulong nothing = 0;
            fixed (ulong* ids = &Start(who.Ids))
            {
                Filter filter = who.ToFilter(ids == null ? &nothing : ids);
                Check(crowd_listen(Handle, &filter, voice, &sound));
            }
            return sound;
        }

        public int ListDebugLines(Sketch sketch, Span<DebugLine> lines, Selection who = default)
        {
            uint count;
            ulong nothing = 0;
            fixed (ulong* ids = &Start(who.Ids))
            fixed (DebugLine* first = lines)
            {
                Filter filter = who.ToFilter(ids == null ? &nothing : ids);
                Check(crowd_list_debug_lines(Handle, sketch, &filter, first, (UIntPtr)sizeof(DebugLine), (uint)lines.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lays JSON text over the model in force. Look activities and outcomes up again.</summary>
        public void ChangeModel(string overrides)
        {
            fixed (byte* text = Utf8.Encode(overrides))
                Check(crowd_change_model(Handle, text));
        }

        /// <summary>Gives the world another future: the same people, with chances from this seed.</summary>
        public void Branch(ulong seed) => Check(crowd_branch(Handle, seed));

        /// <summary>Makes this point (0, 0).</summary>
        public void ShiftOrigin(Vec2 to)
        {
            Check(crowd_shift_origin(Handle, &to));
            (float x, float y) = (to.X, to.Y);
            Vec3 Shifted(Vec3 point) => new Vec3(point.X - x, point.Y - y, point.Z);
            for (int left = callbacks.Overflowed.Count; left > 0; left--)
            {
                CrowdEvent early = callbacks.Overflowed.Dequeue();
                (early.Position, early.Target) = (Shifted(early.Position), Shifted(early.Target));
                callbacks.Overflowed.Enqueue(early);
            }
        }
    }
}
