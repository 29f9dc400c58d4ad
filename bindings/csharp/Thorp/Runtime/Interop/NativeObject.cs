using System;
using System.Collections.Generic;
using System.Threading;

namespace Thorp
{
    /// <summary>
    /// Owns something of thorp's, until it is disposed. Objects may be disposed in any order: what another still
    /// needs lasts until that goes too. There is no finalizer, since a world must not end at the collector's whim.
    /// </summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        private static readonly HashSet<NativeObject> Living = new();
        private readonly List<NativeObject> kept = new();
        private void* pointer;
        private int owners = 1;
        private int callsUnderWay;
        private int disposed;

        static NativeObject()
        {
            // thorp's threads must not outlive the code that their hooks call.
            AppDomain.CurrentDomain.DomainUnload += (_, _) => DisposeAll();
            AppDomain.CurrentDomain.ProcessExit += (_, _) => DisposeAll();
        }

        private protected NativeObject() { }

        /// <summary>Whether it has been disposed, after which any use throws.</summary>
        public bool IsDisposed => Volatile.Read(ref disposed) != 0;

        internal void* Pointer => pointer;

        /// <summary>Waits for calls on other threads to return. Any later use throws. Not for use in a hook.</summary>
        public void Dispose()
        {
            if (Hook.IsRunning)
            {
                throw new InvalidOperationException("A hook may dispose nothing: thorp is waiting for it to return.");
            }

            Close();
            GC.SuppressFinalize(this);
        }

        internal static void DisposeAll()
        {
            List<NativeObject> all;
            lock (Living)
            {
                all = new List<NativeObject>(Living);
            }
            all.ForEach(each => each.Dispose());
        }

        internal void Close()
        {
            if (Interlocked.Exchange(ref disposed, 1) != 0)
            {
                return;
            }

            var wait = new SpinWait();
            while (Volatile.Read(ref callsUnderWay) != 0)
            {
                wait.SpinOnce();
            }

            lock (Living)
            {
                Living.Remove(this);
            }
            Release();
        }

        // Each side announces itself before it looks at the other, so either the call sees the disposal or Close
        // sees the call.
        internal bool TryEnter()
        {
            Interlocked.Increment(ref callsUnderWay);
            if (!IsDisposed)
            {
                return true;
            }

            Leave();
            return false;
        }

        internal void Leave() => Interlocked.Decrement(ref callsUnderWay);

        private protected void Borrow(void* native) => pointer = native;

        private protected void Adopt(void* native)
        {
            pointer = native;
            lock (Living)
            {
                Living.Add(this);
            }
        }

        /// <summary>Makes <paramref name="needed"/>, which must not have been destroyed, outlast this.</summary>
        private protected void Keep(NativeObject? needed)
        {
            lock (kept)
            {
                if (needed != null && !kept.Contains(needed))
                {
                    Interlocked.Increment(ref needed.owners);
                    kept.Add(needed);
                }
            }
        }

        private protected abstract void Destroy(void* native);

        private void Release()
        {
            if (Interlocked.Decrement(ref owners) == 0)
            {
                Destroy(pointer);
                kept.ForEach(each => each.Release());
            }
        }
    }
}
