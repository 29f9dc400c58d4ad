using System;
using System.Runtime.InteropServices;
using System.Text;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>Reads what C gives back. Native memory is always copied, so that nothing can dangle.</summary>
    internal static unsafe class Answer
    {
        /// <summary>The items that a buffer begins with room for.</summary>
        public const int UsualItems = 256;

        public static void Check(int status)
        {
            if (status != Native.THORP_OK)
            {
                throw new ThorpException((Status)status, String(Native.thorp_last_error()));
            }
        }

        public static void CheckNet(int status)
        {
            if (status != Native.THORP_OK)
            {
                throw new ThorpException((Status)status, String(Native.thorp_net_last_error()));
            }
        }

        /// <summary>False for the expected status. It throws for any other failure.</summary>
        public static bool IsOk(int status, Status expected)
        {
            if (status == (int)expected)
            {
                return false;
            }

            Check(status);
            return true;
        }

        public static bool IsOk(int status, Status expected, Status alsoExpected) =>
            status != (int)alsoExpected && IsOk(status, expected);

        public static string String(byte* terminated) => Marshal.PtrToStringUTF8((IntPtr)terminated) ?? "";

        public static string String(thorp_text text) => text.size == 0 ? "" : Encoding.UTF8.GetString(Span(text));

        public static ReadOnlySpan<byte> Span(thorp_text text) => new(text.data, checked((int)text.size));

        public static ReadOnlySpan<byte> Span(thorp_bytes bytes) => new(bytes.data, checked((int)bytes.size));

        /// <summary>Copies into a buffer that is kept for the next answer.</summary>
        public static Span<T> Copy<T>(void* items, ulong count, ref T[] buffer) where T : unmanaged
        {
            int length = checked((int)count);
            if (buffer.Length < length)
            {
                buffer = new T[2 * length];
            }

            new ReadOnlySpan<T>(items, length).CopyTo(buffer);
            return buffer.AsSpan(0, length);
        }
    }
}
