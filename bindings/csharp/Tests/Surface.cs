using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Thorp.Tests
{
    /// <summary>All that a game's source can name in a namespace of the binding, a line for each.</summary>
    internal static class Surface
    {
        private const BindingFlags Own =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static IEnumerable<string> Of(string space) => typeof(World).Assembly.GetExportedTypes()
            .Where(type => type.Namespace == space)
            .SelectMany(type => type.GetMembers(Own).SelectMany(Describe).Select(line => $"{Name(type)}.{line}")
                .Append($"{Name(type)} is {Name(type.BaseType)}{(type.IsByRefLike ? ", on the stack" : "")}"))
            .OrderBy(line => line, StringComparer.Ordinal);

        // A method has a line for each number of arguments, so that it may gain optional ones at its end.
        private static IEnumerable<string> Describe(MemberInfo member)
        {
            if (member is FieldInfo { IsSpecialName: false } field)
            {
                yield return $"{field.Name}: " +
                    (field.IsLiteral ? Value(field.GetRawConstantValue()) : Name(field.FieldType));
            }
            else if (member is MethodBase method)
            {
                ParameterInfo[] all = method.GetParameters();
                string result = (method.IsStatic ? "static " : "") + Name((method as MethodInfo)?.ReturnType);
                for (int count = all.Count(each => !each.IsOptional); count <= all.Length; ++count)
                {
                    yield return $"{method.Name}({string.Join(", ", all.Take(count).Select(Describe))}): {result}";
                }
            }
        }

        private static string Describe(ParameterInfo parameter) =>
            (parameter.IsOut ? "out " : "") + (parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "")
            + $"{Name(parameter.ParameterType)} {parameter.Name}"
            + (parameter.IsOptional ? $" = {Value(parameter.RawDefaultValue)}" : "");

        private static string Name(Type? type) =>
            Regex.Replace((type ?? typeof(void)).ToString(), @"\w+\.|`\d", "");

        private static string Value(object? value) => value switch
        {
            null => "default",
            Enum constant => constant.ToString("D"),
            _ => Convert.ToString(value, CultureInfo.InvariantCulture),
        };
    }
}
