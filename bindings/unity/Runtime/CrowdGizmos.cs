using System;
using UnityEngine;

namespace CrowdSim
{
    /// <summary>Draws what the crowd knows round this object, as gizmos.</summary>
    [AddComponentMenu("Crowd/Crowd Gizmos")]
    public sealed class CrowdGizmos : CrowdComponent
    {
        [Min(0.1f)] public float radius = 20;
        public bool routes = true, sight, walls = true, ground;

        [NonSerialized] private DebugLine[] lines = Array.Empty<DebugLine>();

        private void OnEnable() => FindWorld();

        private void OnDrawGizmos()
        {
            Draw(routes, Sketch.Route, Color.green);
            Draw(sight, Sketch.Sight, Color.yellow);
            Draw(walls, Sketch.Wall, Color.red);
            Draw(ground, Sketch.Ground, Color.cyan);
        }

        private void Draw(bool isWanted, Sketch sketch, Color colour)
        {
            if (!isWanted || world == null || world.Simulation == null)
                return;
            Filter near = Filter.Default;
            (near.Centre, near.Radius) = (world.Space.ToGround(transform.position), radius);
            int count = world.Simulation.ListDebugLines(sketch, default, Selection.Of(near));
            if (count > lines.Length)
                lines = new DebugLine[2 * count];
            world.Simulation.ListDebugLines(sketch, lines, Selection.Of(near));
            Gizmos.color = colour;
            for (int i = 0; i < count; i++)
                Gizmos.DrawLine(world.Space.ToUnity(lines[i].From), world.Space.ToUnity(lines[i].To));
        }
    }
}
