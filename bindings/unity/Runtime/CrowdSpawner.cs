using System;
using System.Collections.Generic;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>Puts people in a rectangle, and takes them away again when it is disabled.</summary>
    [AddComponentMenu("Crowd/Crowd Spawner")]
    public sealed class CrowdSpawner : CrowdMember
    {
        private const float BodyRadius = 0.25f;
        private const float WideRadius = 0.4f;
        private const float CarRadius = 2.5f;

        public Role role = Role.Demonstrator;
        [Min(0)] public int count = 50;

        [Tooltip("Along x and z, before scaling.")]
        public Vector2 size = new Vector2(10, 10);

        [Tooltip("Evenly along x, facing forward, instead of at random.")]
        public bool inLine;

        [Tooltip("Where they go. They follow it when it moves.")]
        public Transform goal;

        [Tooltip("With no goal, they wander about the rectangle.")]
        public bool roams;

        [Tooltip("Those with the same number belong together, and heed their leader. 0 is none.")]
        [Min(0)] public int group;

        [Tooltip("A behaviour tree of the model. Empty for the role's own.")]
        public string tree = "";

        [Tooltip("A wheelchair, a pram or a slow walker has its own size and speed.")]
        public Mobility mobility;

        [Tooltip("0 is unhurried, and 1 eager and competing for a place.")]
        [Range(0, 1)] public float haste = 0.5f;

        [Header("Demonstrators; -1 lets the model choose")]
        [Range(-1, 100)] public float resolve = -1;
        [Range(-1, 100)] public float arousal = -1;
        public bool armed;

        [Header("Leaders: -1 incites, 1 calms")]
        [Range(-1, 1)] public float leadership;

        [Header("Officers; can be changed at any time")]
        public Stance stance;

        [NonSerialized] private ulong[] ids = Array.Empty<ulong>();
        [NonSerialized] private uint area;
        [NonSerialized] private Stance lastStance;
        [NonSerialized] private Vector3 lastGoal;
        [NonSerialized] private Filter ours;

        /// <summary>All who were spawned. Some may since have been removed.</summary>
        public IReadOnlyList<ulong> Ids => ids;

        internal override void BeforeStep()
        {
            if (ids.Length == 0)
                return;
            if (role == Role.Officer && stance != lastStance)
                Simulation.Set(Selection.Of(ours), Field.Stance, (byte)stance);
            lastStance = stance;
            // Each new goal has everyone think and find a path again, so small moves are let pass.
            if (goal != null && Vector3.Distance(goal.position, lastGoal) > 1)
            {
                lastGoal = goal.position;
                Simulation.Set(Selection.Of(ours), Field.Goal, Space.ToCrowd(lastGoal));
            }
        }

        private protected override void Enter(CrowdWorld to)
        {
            if (count <= 0)
                return;
            to.MakeRoomFor(count);
            if (roams || !inLine)
                area = Footprint.AddArea(Simulation, Space, transform, size);
            Vec3[] places = Places();
            AgentDef person = Describe();
            var people = new AgentDef[count];
            for (int i = 0; i < count; i++)
            {
                people[i] = person;
                people[i].Position = to.OnGround(places[i]);
            }
            uint? treeNumber = string.IsNullOrEmpty(tree) ? (uint?)null : Simulation.Lookup(Names.Tree, tree);
            var spawned = new ulong[count];
            Simulation.Spawn(people, spawned);
            ids = spawned;
            // A label finds those who are left, where a stale id would fail the call.
            ours = Filter.Default;
            ours.Crowd = to.NewLabel();
            Simulation.Set(Selection.Of(ids), Field.Crowd, ours.Crowd);
            Simulation.Set(Selection.Of(ids), Field.Haste, haste);
            if (treeNumber is uint number)
                Simulation.Set(Selection.Of(ids), Field.Tree, number);
        }

        private protected override void Exit()
        {
            foreach (ulong id in ids)
                Simulation.Remove(id);
            if (area != 0)
                Simulation.RemoveArea(area);
        }

        private protected override void Forget() => (ids, area) = (Array.Empty<ulong>(), 0);

        private Vec3[] Places()
        {
            var places = new Vec3[count];
            if (!inLine)
                Simulation.Scatter(area, role == Role.Car ? CarRadius : mobility == Mobility.Ordinary ? BodyRadius : WideRadius, places);
            for (int i = 0; i < count; i++)
            {
                float along = ((i + 0.5f) / count - 0.5f) * size.x;
                if (inLine)
                    places[i] = Space.ToCrowd(transform.TransformPoint(new Vector3(along, 0, 0)));
                else
                    places[i].Z = Space.ToCrowd(transform.position).Z;
            }
            return places;
        }

        private AgentDef Describe()
        {
            AgentDef def = AgentDef.Default;
            def.Role = role;
            def.Mobility = mobility;
            def.Group = (uint)group;
            def.Roam = roams ? area : 0;
            def.Resolve = resolve < 0 ? Constants.Auto : resolve;
            def.Arousal = arousal < 0 ? Constants.Auto : arousal;
            def.Armed = armed ? 1u : 0u;
            def.Leadership = leadership;
            def.Stance = lastStance = stance;
            if (inLine)
                def.Heading = CrowdSpace.HeadingOf(transform.forward);
            lastGoal = goal != null ? goal.position : Vector3.positiveInfinity;
            if (goal != null)
                def.Goal = Space.ToCrowd(lastGoal);
            return def;
        }

        private void OnDrawGizmos()
        {
            Footprint.Draw(transform, inLine ? new Vector2(size.x, 0) : size, Color.cyan);
            if (goal != null)
                Gizmos.DrawLine(transform.position, goal.position);
        }
    }
}
