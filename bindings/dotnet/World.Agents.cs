#nullable enable
using System;
using static CrowdSim.Native;

namespace CrowdSim
{
    public sealed unsafe partial class World
    {
        /// <summary>The tree is one of the model's; by default, the role's own.</summary>
        public ulong Spawn(AgentDef def, string? tree = null)
        {
            ulong id;
            fixed (byte* name = Utf8.Encode(tree))
            {
                def.Tree = name;
                Check(crowd_spawn_agent(Handle, &def, &id));
            }
            return id;
        }

        /// <summary>All or none. Ids is empty, or has room for them all.</summary>
        public void Spawn(ReadOnlySpan<AgentDef> defs, Span<ulong> ids = default)
        {
            CheckDefs(defs, ids.Length);
            fixed (AgentDef* first = &Start(defs))
            fixed (ulong* firstId = ids)
                Check(crowd_spawn_agents(Handle, first, (uint)defs.Length, firstId));
        }

        /// <summary>Places actors along a route; otherwise as Spawn.</summary>
        public void SpawnCast(ReadOnlySpan<Vec3> route, ReadOnlySpan<AgentDef> defs, Span<ulong> ids = default)
        {
            CheckDefs(defs, ids.Length);
            fixed (Vec3* start = &Start(route))
            fixed (AgentDef* first = &Start(defs))
            fixed (ulong* firstId = ids)
                Check(crowd_spawn_cast(Handle, start, (uint)route.Length, first, (uint)defs.Length, firstId));
        }

        /// <summary>False if the agent had already gone.</summary>
        public bool Remove(ulong agent) => CheckUnlessStale(crowd_remove_agent(Handle, agent));

        /// <summary>All or none.</summary>
        public void Remove(ReadOnlySpan<ulong> agents)
        {
            fixed (ulong* first = &Start(agents))
                Check(crowd_remove_agents(Handle, first, (uint)agents.Length));
        }

        public int Count(Selection who = default) => Transfer(who, default, null, 0, isWrite: false);

        /// <summary>Fills a row of [AgentField] members for each agent, and returns how many.</summary>
        public int Query<TRow>(Span<TRow> rows, Selection who = default) where TRow : unmanaged
        {
            fixed (TRow* first = rows)
                return Transfer(who, Rows<TRow>.Members, first, rows.Length, isWrite: false);
        }

        public int Query<T>(Field field, Span<T> values, Selection who = default) where T : unmanaged
        {
            Column column = Rows<T>.Whole(field);
            fixed (T* first = values)
                return Transfer(who, new Span<Column>(&column, 1), first, values.Length, isWrite: false);
        }

        /// <summary>Takes a row for each agent, or one for them all.</summary>
        public void Write<TRow>(ReadOnlySpan<TRow> rows, Selection who = default) where TRow : unmanaged
        {
            fixed (TRow* first = &Start(rows))
                Transfer(who, Rows<TRow>.Members, first, rows.Length, isWrite: true);
        }

        public void Write<T>(Field field, ReadOnlySpan<T> values, Selection who = default)
            where T : unmanaged
        {
            Column column = Rows<T>.Whole(field);
            fixed (T* first = &Start(values))
                Transfer(who, new Span<Column>(&column, 1), first, values.Length, isWrite: true);
        }

        public T Get<T>(ulong agent, Field field) where T : unmanaged
        {
            T value = default;
            Query(field, new Span<T>(&value, 1), Selection.Of(new Span<ulong>(&agent, 1)));
            return value;
        }

        public void Set<T>(ulong agent, Field field, T value) where T : unmanaged =>
            Set(Selection.Of(new Span<ulong>(&agent, 1)), field, value);

        public void Set<T>(Selection who, Field field, T value) where T : unmanaged =>
            Write(field, new ReadOnlySpan<T>(&value, 1), who);

        /// <summary>A blow to each, in N s: 40 makes an adult stumble, and about 165 knocks one down.</summary>
        public void Push(Selection who, Vec2 impulse)
        {
            ulong nothing = 0;
            fixed (ulong* ids = &Start(who.Ids))
            {
                Filter filter = who.ToFilter(ids == null ? &nothing : ids);
                Check(crowd_push(Handle, &filter, &impulse));
            }
        }

        /// <summary>Why the agent does what it does. The branch is such as "fear > leave > avoid".</summary>
        public Explanation Explain(ulong agent, out string branch)
        {
            var explanation = new Explanation { Size = (uint)sizeof(Explanation) };
            Check(crowd_explain(Handle, agent, &explanation));
            branch = Utf8.Decode(explanation.Branch);
            return explanation;
        }

        /// <summary>What the agent feels and does, and why, in one sentence.</summary>
        public string Describe(ulong agent)
        {
            Explanation explanation = Explain(agent, out _);
            return Utf8.Decode(explanation.Sentence);
        }

        public void RaiseStimulus(StimulusDef def) => Check(crowd_raise_stimulus(Handle, &def));

        /// <summary>Ends the action that an event of kind Action began.</summary>
        public void FinishAction(ulong agent, uint action, bool succeeded) =>
            Check(crowd_finish_action(Handle, agent, action, succeeded ? 1u : 0u));

        // The library would stride by the first def's Size, and write an id for each.
        private static void CheckDefs<TDef>(ReadOnlySpan<TDef> defs, int ids) where TDef : unmanaged
        {
            if (ids != 0 && ids < defs.Length)
                throw new ArgumentException($"There are {defs.Length} defs, but room for {ids} ids.");
            fixed (TDef* first = &Start(defs))
            {
                if (defs.Length > 0 && *(uint*)first != sizeof(TDef))
                    throw new ArgumentException($"Start each def from {typeof(TDef).Name}.Default.");
            }
        }

        private int Transfer(Selection who, Span<Column> layout, void* rows, int length, bool isWrite)
        {
            // An empty span has no address, and the library takes a null pointer to mean more.
            ulong nothing = 0;
            Column* columns = stackalloc Column[layout.Length + 1];
            for (int i = 0; i < layout.Length; i++)
            {
                columns[i] = layout[i];
                columns[i].Data = (byte*)(rows == null ? &nothing : rows) + (long)layout[i].Data;
            }
            uint count = 0;
            fixed (ulong* ids = &Start(who.Ids))
            {
                Filter filter = who.ToFilter(ids == null ? &nothing : ids);
                Check(isWrite
                    ? crowd_write(Handle, &filter, columns, (uint)layout.Length, (uint)length)
                    : crowd_query(Handle, &filter, columns, (uint)layout.Length, (uint)length, &count));
            }
            return (int)count;
        }
    }
}
