using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace CrowdSim.Tests
{
    /// <summary>What the binding and the Unity package offer, a fact to a line.</summary>
    internal static class Surface
    {
        private const BindingFlags Offered =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static IEnumerable<string> Facts() =>
            typeof(World).Assembly.GetExportedTypes().Concat(typeof(CrowdWorld).Assembly.GetExportedTypes())
                .Where(type => !type.Name.StartsWith('<'))
                .SelectMany(type => type.GetMembers(Offered).Select(Describe).OfType<string>()
                    .Select(member => $"{type.Name}.{member}".Replace("CrowdSim.", "").Replace("System.", "")))
                .Where(fact => !fact.StartsWith("Constants.Version", StringComparison.Ordinal))
                .OrderBy(fact => fact, StringComparer.Ordinal);

        // A property's or an event's accessors are among the methods.
        private static string Describe(MemberInfo member) => member switch
        {
            System.Reflection.FieldInfo { IsLiteral: true } field =>
                $"{field.Name} = {Convert.ToString(field.GetRawConstantValue(), CultureInfo.InvariantCulture)}",
            System.Reflection.FieldInfo { IsSpecialName: false } field => $"{field.Name}: {field.FieldType}",
            MethodBase method =>
                $"{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))}): {(method as MethodInfo)?.ReturnType}",
            _ => null,
        };

        private static string Describe(ParameterInfo parameter) =>
            $"{parameter.ParameterType} {parameter.Name}{(parameter.IsOptional ? "?" : "")}";
    }
}
