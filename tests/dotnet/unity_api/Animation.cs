using System;
using System.Collections.Generic;

namespace UnityEngine
{
    /// <summary>It plays nothing, and keeps what it was last told.</summary>
    public sealed class Animator : Component
    {
        internal readonly Dictionary<int, float> Values = new Dictionary<int, float>();
        public (int State, float Time, float Weight) Gesture;

        public static int StringToHash(string name) => name.GetHashCode(StringComparison.Ordinal);

        public void SetFloat(int id, float value) => Values[id] = value;
        public void SetFloat(int id, float value, float dampTime, float deltaTime) => Values[id] = value;
        public void SetInteger(int id, int value) => Values[id] = value;
        public bool HasState(int layerIndex, int stateID) => stateID != StringToHash("stumble");
        public void Play(int stateNameHash, int layer, float normalizedTime) => Gesture = (stateNameHash, normalizedTime, Gesture.Weight);
        public void SetLayerWeight(int layerIndex, float weight) => Gesture.Weight = weight;
    }
}
