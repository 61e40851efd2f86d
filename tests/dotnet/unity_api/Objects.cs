using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        public virtual string name { get; set; }

        public static T FindAnyObjectByType<T>() where T : Object => Editor.Components.OfType<T>().FirstOrDefault();

        public static T Instantiate<T>(T original, Transform parent) where T : Object =>
            (T)(Object)((original as GameObject).GetComponent<Collider>() == null
                ? new GameObject(original.name)
                : GameObject.CreatePrimitive(PrimitiveType.Cube)).ScaledAs(original as GameObject);

        public static void DestroyImmediate(Object obj) => Destroy(obj);

        public static void Destroy(Object obj)
        {
            if (!(obj is GameObject doomed))
                return;
            doomed.SetActive(false);
            Editor.Components.RemoveAll(each => each.gameObject == doomed);
        }
    }

    public enum PrimitiveType { Capsule, Cube }

    public sealed class GameObject : Object
    {
        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<MeshFilter>();
            made.AddComponent<MeshRenderer>();
            Editor.Colliders.Add(type == PrimitiveType.Capsule ? made.AddComponent<CapsuleCollider>() : made.AddComponent<Collider>());
            return made;
        }

        internal GameObject ScaledAs(GameObject original)
        {
            transform.localScale = original.transform.localScale;
            if (original.GetComponent<Animator>() != null)
                AddComponent<Animator>();
            return this;
        }

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Editor.Components.Add(component);
            (component as MonoBehaviour)?.Settle();
            return component;
        }

        public T GetComponent<T>() => Editor.Components.Where(each => each.gameObject == this).OfType<T>().FirstOrDefault();

        public void SetActive(bool value)
        {
            activeSelf = value;
            foreach (MonoBehaviour each in Editor.Behaviours.Where(each => each.gameObject == this))
                each.Settle();
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T GetComponentInChildren<T>() => GetComponent<T>();

        public T GetComponentInParent<T>() =>
            GetComponent<T>() ?? (transform.parent == null ? default : transform.parent.GetComponentInParent<T>());
    }

    /// <summary>A parent does not move its children here.</summary>
    public sealed class Transform : Component
    {
        public Transform parent { get; private set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Vector3 forward => rotation * new Vector3(0, 0, 1);

        public void SetParent(Transform p) => parent = p;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);
        public Vector3 TransformPoint(Vector3 position) => this.position
            + rotation * new Vector3(position.x * localScale.x, position.y * localScale.y, position.z * localScale.z);
    }

    public class MonoBehaviour : Component
    {
        private readonly Dictionary<string, Action> messages = new Dictionary<string, Action>();
        private bool isEnabled = true, isRunning;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Settle();
            }
        }

        internal void Settle()
        {
            if (isRunning == (isEnabled && gameObject.activeSelf))
                return;
            isRunning = !isRunning;
            Find(isRunning ? "OnEnable" : "OnDisable")?.Invoke();
        }

        internal void Send(string message)
        {
            if (!isRunning)
                return;
            Find(message)?.Invoke();
            if (message == "Start")
                messages[message] = null;
        }

        private Action Find(string message)
        {
            if (!messages.TryGetValue(message, out Action action))
            {
                MethodInfo method = GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
                messages[message] = action = (Action)method?.CreateDelegate(typeof(Action), this);
            }
            return action;
        }
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public static class Application
    {
        public static bool isEditor => !Editor.IsPlayer;
    }

    public static class Time
    {
        public static float deltaTime => 1 / 60f;
    }

    public static class Debug
    {
        public static void LogWarning(object message, Object context) => Editor.Console.Add($"{message}");
        public static void LogError(object message, Object context) => Editor.Console.Add($"{message}");
        public static void LogException(Exception exception, Object context) => Editor.Console.Add(exception.Message);
        public static void DrawLine(Vector3 start, Vector3 end, Color color, float duration) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ContextMenu : Attribute { public ContextMenu(string itemName) { } }
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEditor
{
    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Announce() => beforeAssemblyReload?.Invoke();
    }
}
