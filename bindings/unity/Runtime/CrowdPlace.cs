using System;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>Something to use. Its users stand or sit here, and face along its forward.</summary>
    [AddComponentMenu("Crowd/Crowd Place")]
    public sealed class CrowdPlace : CrowdMember
    {
        [Tooltip("One of the model's places: bench, stall, door, bus_stop, crossing or stage.")]
        public string kind = "bench";

        [Tooltip("A crossing's other end.")]
        public Transform otherEnd;

        [Tooltip("Users at once, and people who may wait. -1 keeps the kind's.")]
        [Min(-1)] public int slots = -1, queue = -1;

        [Tooltip("Seconds by which its timetable or its signal is late.")]
        [Min(0)] public float offset;

        /// <summary>As the events Use and UseEnd give it. 0 until it has entered the world.</summary>
        [field: NonSerialized]
        public uint Id { get; private set; }

        /// <summary>Its bus is there, or its signal is green for walking.</summary>
        public bool IsOpen => Id != 0 && Simulation.GetPlace(Id).IsOpen != 0;

        private protected override void Enter(CrowdWorld to)
        {
            PlaceDef def = PlaceDef.Default;
            def.Kind = Simulation.Lookup(Names.Place, kind);
            def.Position = Space.ToCrowd(transform.position);
            def.Heading = CrowdSpace.HeadingOf(transform.forward);
            def.To = otherEnd != null ? Space.ToCrowd(otherEnd.position) : def.To;
            (def.Slots, def.Queue, def.Offset) = (slots < 0 ? Constants.Auto : slots, queue < 0 ? Constants.Auto : queue, offset);
            Id = Simulation.AddPlace(def);
        }

        private protected override void Exit()
        {
            if (Id != 0)
                Simulation.RemovePlace(Id);
        }

        private protected override void Forget() => Id = 0;

        private void OnDrawGizmos()
        {
            Gizmos.color = Color.green;
            Gizmos.DrawWireSphere(transform.position, 0.3f);
            Gizmos.DrawLine(transform.position, otherEnd != null ? otherEnd.position : transform.position + transform.forward);
        }
    }
}
