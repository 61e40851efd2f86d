// The part of Unity's API that the package uses, with just enough behaviour to run it. Signatures
// follow Unity's scripting reference. Rotations are about y only.
using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 positiveInfinity => new Vector3(1, 1, 1) * float.PositiveInfinity;
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
        public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : default;

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta ? target : current + (target - current).normalized * maxDistanceDelta;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
    }

    public struct Quaternion
    {
        private float yaw;

        public static Quaternion Euler(float x, float y, float z) => new Quaternion { yaw = y / Mathf.Rad2Deg };

        /// <summary>A quarter turn takes +z to +x.</summary>
        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            float sin = MathF.Sin(rotation.yaw), cos = MathF.Cos(rotation.yaw);
            return new Vector3(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin);
        }
    }

    public struct Matrix4x4
    {
        private Vector3 position;

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new Matrix4x4 { position = pos };
        public Vector3 GetPosition() => position;
    }

    public static class Mathf
    {
        public const float Rad2Deg = 180 / MathF.PI;

        public static float Abs(float f) => Math.Abs(f);
        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
    }
}
