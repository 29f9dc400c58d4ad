using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// One call into C. It keeps the call's objects from being destroyed, and holds its arguments in native memory.
    /// Each thread reuses its own, so a call leaves no garbage.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic]
        private static Call? spare;
        private readonly List<NativeObject> entered = new();
        private readonly List<IntPtr> blocks = new();
        private Call? nextSpare;

        public static Call Begin()
        {
            Call call = spare ?? new Call();
            spare = call.nextSpare;
            return call;
        }

        public static uint Flag(bool isSet, int flag = 1) => isSet ? (uint)flag : 0;

        public void Dispose()
        {
            foreach (NativeObject owner in entered)
            {
                owner.Leave();
            }

            foreach (IntPtr block in blocks)
            {
                Marshal.FreeHGlobal(block);
            }

            entered.Clear();
            blocks.Clear();
            nextSpare = spare;
            spare = this;
        }

        public bool TryUse(NativeObject owner)
        {
            if (!owner.TryEnter())
            {
                return false;
            }

            entered.Add(owner);
            return true;
        }

        public T* Use<T>(NativeObject? owner) where T : unmanaged =>
            owner == null ? null
            : TryUse(owner) ? (T*)owner.Pointer
            : throw new ObjectDisposedException(owner.GetType().Name);

        /// <summary>Uninitialised, and never null: thorp reads null as "not given".</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(new IntPtr((long)count * sizeof(T) + 1));
            blocks.Add(block);
            return (T*)block;
        }

        /// <summary>For what C takes by pointer.</summary>
        public T* Hold<T>(T value) where T : unmanaged
        {
            T* copy = Allocate<T>(1);
            *copy = value;
            return copy;
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        public thorp_bytes Bytes(ReadOnlySpan<byte> bytes) => new() { data = Copy(bytes), size = (ulong)bytes.Length };

        public thorp_text Text(ReadOnlySpan<byte> utf8) => new() { data = Copy(utf8), size = (ulong)utf8.Length };

        public thorp_text Text(string? text)
        {
            if (text == null)
            {
                return default;
            }

            int size = Encoding.UTF8.GetByteCount(text);
            byte* data = Allocate<byte>(size);
            fixed (char* characters = text)
            {
                Encoding.UTF8.GetBytes(characters, text.Length, data, size);
            }
            return new thorp_text { data = data, size = (ulong)size };
        }

        public thorp_text* Texts(ReadOnlySpan<string> texts)
        {
            thorp_text* list = Allocate<thorp_text>(texts.Length);
            for (int index = 0; index < texts.Length; ++index)
            {
                list[index] = Text(texts.At(index));
            }

            return list;
        }

        public thorp_person_ref Person(Who who) => new() { id = who.Id.Raw, key = Text(who.Key) };

        public thorp_person_ref* People(Who one) => Hold(Person(one));

        public thorp_person_ref* People(ReadOnlySpan<Who> people)
        {
            thorp_person_ref* list = Allocate<thorp_person_ref>(people.Length);
            for (int index = 0; index < people.Length; ++index)
            {
                list[index] = Person(people.At(index));
            }

            return list;
        }

        public thorp_labels Labels(ReadOnlySpan<string> tags, long number) =>
            new() { tags = Texts(tags), tag_count = (uint)tags.Length, number = number };
    }
}
