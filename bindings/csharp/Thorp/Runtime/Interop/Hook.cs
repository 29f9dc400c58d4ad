using System;
using System.Runtime.InteropServices;

namespace Thorp
{
    /// <summary>
    /// The <c>user</c> pointer of a callback. IL2CPP can give C only static methods, which find their object through it.
    /// </summary>
    internal sealed unsafe class Hook : NativeObject
    {
        [ThreadStatic]
        private static int depth;

        public Hook(object target) => Borrow((void*)GCHandle.ToIntPtr(GCHandle.Alloc(target)));

        public static bool IsRunning => depth > 0;

        public static T TargetOf<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

        /// <summary>Marks this thread as being inside a callback.</summary>
        public static Scope Enter()
        {
            ++depth;
            return default;
        }

        private protected override void Destroy(void* native) => GCHandle.FromIntPtr((IntPtr)native).Free();

        public readonly struct Scope : IDisposable
        {
            public void Dispose() => --depth;
        }
    }
}
