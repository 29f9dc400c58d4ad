using System;
using System.Runtime.InteropServices;

namespace Thorp
{
    /// <summary>
    /// Debian's Mono declares ReadOnlySpan's indexer and GetPinnableReference differently from .NET Standard, and
    /// cannot call them from this assembly or the game's. So this assembly does without them, and gives out Span.
    /// </summary>
    internal static class Spans
    {
        public static T At<T>(this ReadOnlySpan<T> items, int index) =>
            MemoryMarshal.GetReference(items.Slice(index, 1));
    }
}
