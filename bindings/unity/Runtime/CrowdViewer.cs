using UnityEngine;

namespace CrowdSim
{
    /// <summary>Put it on a camera. Detail then falls with distance from the nearest one.</summary>
    [AddComponentMenu("Crowd/Crowd Viewer")]
    public sealed class CrowdViewer : CrowdMember
    {
        [Tooltip("Degrees from edge to edge, within which nobody is spawned. Leave a margin for turning.")]
        [Range(0, 360)] public float fieldOfView = 160;

        [Tooltip("Times the distances at which detail falls.")]
        [Range(0.1f, 20)] public float zoom = 1;

        internal override void BeforeStep()
        {
            ViewerDef def = ViewerDef.Default;
            def.Position = Space.ToCrowd(transform.position);
            def.Heading = CrowdSpace.HeadingOf(transform.forward);
            (def.FieldOfView, def.Zoom) = (fieldOfView / Mathf.Rad2Deg, zoom);
            world.See(def);
        }

        private protected override void Enter(CrowdWorld to)
        {
        }

        private protected override void Exit()
        {
        }

        private protected override void Forget()
        {
        }
    }
}
