#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace CrowdSim
{
    /// <summary>
    /// Marks a member of your struct for World.Query and World.Write. Its type must be the field's
    /// own: byte, uint, ulong, float, Vec2 or Vec3.
    /// </summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class AgentFieldAttribute : Attribute
    {
        public AgentFieldAttribute(Field field)
        {
            Field = field;
        }

        public Field Field { get; }
    }

    /// <summary>The columns that a type stands for. Each one's Data is its offset in the type.</summary>
    internal static unsafe class Rows<T> where T : unmanaged
    {
        private static Column[]? members;

        public static Column[] Members => members ??= FindMembers();

        public static Column Whole(Field field) => ColumnOf(field, typeof(T), IntPtr.Zero);

        private static Column[] FindMembers()
        {
            var found = new List<Column>();
            const BindingFlags All = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (var member in typeof(T).GetFields(All))
            {
                // These are of another width to the marshaller, whose offsets would then be wrong.
                if (member.FieldType == typeof(bool) || member.FieldType == typeof(char))
                    throw new ArgumentException($"{typeof(T).Name}.{member.Name} must not be a bool or char.");
                if (member.GetCustomAttribute<AgentFieldAttribute>() is { } mark)
                    found.Add(ColumnOf(mark.Field, member.FieldType, Marshal.OffsetOf<T>(member.Name)));
            }
            if (Marshal.SizeOf<T>() != sizeof(T))
                throw new ArgumentException($"The structs in {typeof(T).Name} must hold only numbers.");
            if (found.Count == 0)
                throw new ArgumentException($"No member of {typeof(T).Name} is marked [AgentField].");
            return found.ToArray();
        }

        private static Column ColumnOf(Field field, Type type, IntPtr offset) => new Column
        {
            Field = field,
            Type = type == typeof(byte) ? FieldType.U8
                : type == typeof(uint) ? FieldType.U32
                : type == typeof(ulong) ? FieldType.U64
                : type == typeof(float) ? FieldType.F32
                : type == typeof(Vec2) ? FieldType.Vec2
                : type == typeof(Vec3) ? FieldType.Vec3
                : throw new ArgumentException(
                    $"The field {field} cannot be held in the type {type.Name}. Use byte, uint, ulong, float, Vec2 "
                    + "or Vec3; read a choice as a byte, and cast it to its enum."),
            Data = (void*)offset,
            Stride = (UIntPtr)sizeof(T),
        };
    }
}
