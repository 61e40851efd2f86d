using System;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>Keeps so many people round the Crowd Viewers. They come and go out of sight.</summary>
    [AddComponentMenu("Crowd/Crowd Population")]
    public sealed class CrowdPopulation : CrowdMember
    {
        private const float SecondsToRenew = 10;

        public Role role = Role.Civilian;
        [Min(1)] public int count = 200;

        [Tooltip("Metres at which the game stops drawing people.")]
        [Min(1)] public float around = 60;

        [Tooltip("The district in which they may appear: along x and z, before scaling.")]
        public Vector2 size = new Vector2(500, 500);

        [NonSerialized] private uint area, source, label;

        private protected override void Enter(CrowdWorld to)
        {
            area = Footprint.AddArea(Simulation, Space, transform, size);
            AgentDef person = AgentDef.Default;
            (person.Role, person.Crowd) = (role, label = to.NewLabel());
            person.Position = Space.ToCrowd(transform.position);
            SourceDef def = SourceDef.Default;
            (def.Area, def.Count, def.Around, def.Rate) = (area, (uint)count, around, count / SecondsToRenew);
            source = Simulation.AddSource(def, new[] { person });
        }

        private protected override void Exit()
        {
            if (source != 0)
            {
                Simulation.RemoveSource(source);
                Filter ours = Filter.Default;
                ours.Crowd = label;
                var ids = new ulong[Simulation.Count(Selection.Of(ours))];
                Simulation.Query(Field.Id, ids.AsSpan(), Selection.Of(ours));
                Simulation.Remove(ids);
            }
            if (area != 0)
                Simulation.RemoveArea(area);
        }

        private protected override void Forget() => (area, source) = (0, 0);

        private void OnDrawGizmos() => Footprint.Draw(transform, size, Color.green);
    }
}
