using System;
using System.Collections.Generic;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>What belongs to thorp as a whole.</summary>
    public static unsafe class Library
    {
        /// <summary>
        /// Told of what a planner, a transport or a pack's reader has thrown, on the thread that ran it. An exception
        /// cannot pass through thorp, which only learns that the hook failed.
        /// </summary>
        public static event Action<Exception>? HookFailed;

        /// <summary>Of the native library, such as "1.0.0".</summary>
        public static string Version => Answer.String(Native.thorp_version_string());

        /// <summary>Why this thread's last call gave a status other than <see cref="Status.Ok"/>.</summary>
        public static string LastError => Answer.String(Native.thorp_last_error());

        /// <summary>
        /// Throws unless this build of thorp gives the hash that all correct builds give. It takes half a second.
        /// </summary>
        public static void SelfTest(int workers = 0) => Answer.Check(Native.thorp_self_test((uint)workers));

        /// <summary>What <see cref="Reader.Draw"/> can draw.</summary>
        public static IReadOnlyList<string> OverlayNames()
        {
            var names = new List<string>();
            for (byte* name; (name = Native.thorp_overlay_name((uint)names.Count)) != null;)
            {
                names.Add(Answer.String(name));
            }

            return names;
        }

        /// <summary>
        /// Disposes every object. This also happens when the domain is unloaded, or the process ends.
        /// </summary>
        public static void DisposeAll() => NativeObject.DisposeAll();

        internal static void ReportHookFailure(Exception failure)
        {
            try
            {
                HookFailed?.Invoke(failure);
            }
            catch (Exception)
            {
                // The caller is a callback from C, so this one has nowhere to go.
            }
        }
    }
}
