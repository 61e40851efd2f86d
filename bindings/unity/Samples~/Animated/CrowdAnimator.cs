using System;
using System.Collections.Generic;
using UnityEngine;

namespace CrowdSim.Samples
{
    /// <summary>
    /// Drives the Animator of each puppet. Add it beside Crowd Puppets.
    ///
    /// The controller's base layer is a blend tree over the floats Stride and Turn, whose Motion Time
    /// is the float Phase. Its second layer, masked to the upper body, has a state for each clip that
    /// you have, named as the model names it. The ints Gait and Posture are for transitions.
    /// </summary>
    [RequireComponent(typeof(CrowdPuppets))]
    public sealed class CrowdAnimator : MonoBehaviour
    {
        private const int GestureLayer = 1;
        private const float FadeSeconds = 0.15f;

        private static readonly int Phase = Animator.StringToHash("Phase"), Stride = Animator.StringToHash("Stride"),
            Turn = Animator.StringToHash("Turn"), HeadTurn = Animator.StringToHash("HeadTurn"),
            GaitNumber = Animator.StringToHash("Gait"), PostureNumber = Animator.StringToHash("Posture");

        private readonly Dictionary<Transform, Animator> animators = new Dictionary<Transform, Animator>();
        private readonly Dictionary<byte, int> states = new Dictionary<byte, int>();
        [NonSerialized] private CrowdPuppets puppets;

        private void OnEnable() => (puppets = GetComponent<CrowdPuppets>()).Posed += Pose;

        private void OnDisable()
        {
            puppets.Posed -= Pose;
            animators.Clear();
        }

        private void Pose(Transform puppet, CrowdAgent agent)
        {
            if (!animators.TryGetValue(puppet, out Animator animator))
                animators[puppet] = animator = puppet.GetComponentInChildren<Animator>();
            if (animator == null)
                return;
            animator.SetFloat(Phase, agent.GaitPhase);
            animator.SetFloat(Stride, agent.Gait == Gait.Still ? 0 : agent.Stride, FadeSeconds, Time.deltaTime);
            animator.SetFloat(Turn, agent.TurnRate, FadeSeconds, Time.deltaTime);
            animator.SetFloat(HeadTurn, agent.HeadTurn, FadeSeconds, Time.deltaTime);
            animator.SetInteger(GaitNumber, agent.GaitNumber);
            animator.SetInteger(PostureNumber, agent.PostureNumber);

            bool canPlay = agent.Clip != 0 && animator.HasState(GestureLayer, StateOf(agent.Clip));
            if (canPlay)
                animator.Play(StateOf(agent.Clip), GestureLayer, agent.ClipTime / agent.ClipLength);
            float toNearerEnd = Mathf.Min(agent.ClipTime, agent.ClipLength - agent.ClipTime);
            animator.SetLayerWeight(GestureLayer, canPlay ? Mathf.Min(toNearerEnd / FadeSeconds, 1) : 0);
        }

        private int StateOf(byte clip)
        {
            if (!states.TryGetValue(clip, out int state))
                states[clip] = state = Animator.StringToHash(puppets.world.Simulation.Name(Names.Clip, clip));
            return state;
        }
    }
}
