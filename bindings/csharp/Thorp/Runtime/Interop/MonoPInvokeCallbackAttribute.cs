#if !UNITY_5_3_OR_NEWER
using System;

namespace AOT
{
    /// <summary>Stands in for Unity's, by which IL2CPP learns that C may call a method.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => DelegateType = type;

        public Type DelegateType { get; }
    }
}
#endif
