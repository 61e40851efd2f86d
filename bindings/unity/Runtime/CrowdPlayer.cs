using System;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>A body that the game moves, such as the player or a car. The crowd makes way for it.</summary>
    [AddComponentMenu("Crowd/Crowd Player")]
    public sealed class CrowdPlayer : CrowdMember
    {
        [Min(0.05f)] public float radius = 0.4f;

        [Tooltip("Metres along its forward axis. With a length it is a box, two radii wide, and no disc.")]
        [Range(0, 100)] public float length;

        [Tooltip("Metres from the feet up to this object's pivot.")]
        public float pivotHeight;

        [Tooltip("What civilians take it for. They dodge a vehicle, whose radius is half its width.")]
        public Unit unit;

        public bool hostile;
        public bool weaponDrawn;

        /// <summary>0 until it has entered the world.</summary>
        [field: NonSerialized]
        public ulong Id { get; private set; }

        internal override bool IsBody => true;

        private Vector3 Feet => transform.position - Vector3.up * pivotHeight;

        /// <summary>The impulse is in N s. False if they have gone, or this is not in a world.</summary>
        public bool Shove(ulong agent, float impulse = Constants.Auto) =>
            Id != 0 && Simulation.Provoke(Provocation.Shove, agent, Id, impulse);

        /// <summary>Call in each frame that it lasts.</summary>
        public bool AimAt(ulong agent) => Id != 0 && Simulation.Provoke(Provocation.Aim, agent, Id);

        internal override void BeforeStep()
        {
            Simulation.Set(Id, Field.Position, Space.ToCrowd(Feet));
            Simulation.Set(Id, Field.Heading, CrowdSpace.HeadingOf(transform.forward));
            Simulation.Set(Id, Field.Unit, (byte)unit);
            Simulation.Set(Id, Field.Hostile, (byte)(hostile ? 1 : 0));
            Simulation.Set(Id, Field.WeaponDrawn, (byte)(weaponDrawn ? 1 : 0));
        }

        private protected override void Enter(CrowdWorld to)
        {
            to.MakeRoomFor(1);
            AgentDef def = AgentDef.Default;
            def.Role = Role.External;
            def.Position = Space.ToCrowd(Feet);
            def.Radius = radius;
            Id = Simulation.Spawn(def);
            if (length > 0)
                Simulation.Set(Id, Field.Length, length);
        }

        private protected override void Exit()
        {
            if (Id != 0)
                Simulation.Remove(Id);
        }

        private protected override void Forget() => Id = 0;

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            Gizmos.DrawWireSphere(Feet, radius);
        }
    }
}
