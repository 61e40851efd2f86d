using System;
using System.Collections.Generic;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>
    /// Carries people where the mesh's edges would not let them walk: over a link, or on to the mesh.
    /// They are teleported a little in each frame. Handing them to the host would leave them frozen in
    /// a snapshot taken on the way.
    /// </summary>
    internal sealed class Crossings
    {
        /// <summary>Metres from where they were put at which someone has been moved by the game.</summary>
        private const float Astray = 1.5f;

        /// <summary>Metres from the end within which someone who has reached their goal is put down.</summary>
        private const float Landed = 0.5f;

        private readonly CrowdSpace space;
        private readonly Dictionary<ulong, Crossing> underWay = new Dictionary<ulong, Crossing>();
        private readonly List<ulong> carried = new List<ulong>();

        public Crossings(CrowdSpace space) => this.space = space;

        public void Begin(ulong agent, Vector3 from, Vector3 to)
        {
            if (underWay.TryAdd(agent, new Crossing { At = from, End = to }))
                carried.Add(agent);
        }

        public bool Carries(ulong agent) => underWay.TryGetValue(agent, out Crossing crossing) && crossing.HasSetOff;

        public void Shift(Vector3 by)
        {
            foreach (ulong agent in carried)
            {
                Crossing crossing = underWay[agent];
                (crossing.At, crossing.End) = (crossing.At + by, crossing.End + by);
                underWay[agent] = crossing;
            }
        }

        /// <summary>Between steps.</summary>
        public void Advance(World simulation, float seconds)
        {
            for (int i = carried.Count - 1; i >= 0; i--)
            {
                ulong agent = carried[i];
                Crossing crossing = underWay[agent];
                if (Carry(simulation, agent, ref crossing, seconds))
                {
                    underWay[agent] = crossing;
                    continue;
                }
                underWay.Remove(agent);
                carried.RemoveAt(i);
            }
        }

        /// <summary>To the library, someone who is teleported stands still.</summary>
        public void ShowVelocities(Span<CrowdAgent> agents)
        {
            for (int i = 0; i < agents.Length && carried.Count > 0; i++)
            {
                if (underWay.TryGetValue(agents[i].Id, out Crossing crossing))
                    agents[i].Velocity = new Vec2(crossing.Velocity.x, crossing.Velocity.z);
            }
        }

        /// <summary>False once it is over.</summary>
        private bool Carry(World simulation, ulong agent, ref Crossing crossing, float seconds)
        {
            try
            {
                float speed = simulation.Get<float>(agent, Field.Speed);
                Vector3 found = space.ToUnity(simulation.Get<Vec3>(agent, Field.Position));
                bool canSetOff = speed > 0 && (Health)simulation.Get<byte>(agent, Field.Health) == Health.Healthy;
                bool hasArrived = (Travel)simulation.Get<byte>(agent, Field.Travel) == Travel.Arrived;
                if ((MovedBy)simulation.Get<byte>(agent, Field.MovedBy) == MovedBy.Host
                    || (!crossing.HasSetOff && !canSetOff)
                    || (!crossing.IsInObstacle && Vector3.Distance(found, crossing.At) > Astray)
                    || (hasArrived && Vector3.Distance(found, crossing.End) < Landed))
                {
                    return false;
                }
                Vector3 from = crossing.HasSetOff ? crossing.At : found;
                crossing.At = Vector3.MoveTowards(from, crossing.End, speed * seconds);
                crossing.Velocity = (crossing.End - from).normalized * speed;
                crossing.HasSetOff = true;
                if (Mathf.Abs(crossing.Velocity.y) < 0.99f * speed)
                    simulation.Set(agent, Field.Heading, CrowdSpace.HeadingOf(crossing.Velocity));
                simulation.Set(agent, Field.Position, space.ToCrowd(crossing.At));
                crossing.IsInObstacle = false;
            }
            catch (CrowdException refusal)
            {
                if (refusal.Status == Status.ErrorStaleId)
                    return false;
                // The link leads over one of the crowd's own obstacles, so they come out on its far side.
                crossing.IsInObstacle = true;
            }
            return Vector3.Distance(crossing.At, crossing.End) > 0;
        }

        private struct Crossing
        {
            public Vector3 At, End, Velocity;
            public bool HasSetOff, IsInObstacle;
        }
    }
}
