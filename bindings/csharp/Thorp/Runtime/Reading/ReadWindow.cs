using System;
using System.Threading;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// A world's one window. C gives each opening the same pointer, so they are numbered here: a reader that has been
    /// disposed can then neither use nor end a later one.
    /// </summary>
    internal sealed unsafe class ReadWindow
    {
        public PersonId[] People = new PersonId[Answer.UsualItems];
        public Position[] Points = new Position[Answer.UsualItems];
        private thorp_reader* native;
        private long openings;
        private long current;

        public long Begin(thorp_reader* reader)
        {
            native = reader;
            Interlocked.Exchange(ref current, ++openings);
            return openings;
        }

        public thorp_reader* Use(long opening) =>
            Interlocked.Read(ref current) == opening ? native : throw new ObjectDisposedException(nameof(Reader));

        public void End() => End(Interlocked.Read(ref current));

        public void End(long opening)
        {
            if (opening != 0 && Interlocked.CompareExchange(ref current, 0, opening) == opening)
            {
                Native.thorp_reader_end(native);
            }
        }
    }
}
