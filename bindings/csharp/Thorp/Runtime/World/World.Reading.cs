using Thorp.Raw;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        private readonly ReadWindow window = new();

        /// <summary>
        /// Opens a read window, if the tick under way ends in time. The town stands still until you dispose it.
        /// </summary>
        public bool TryRead(out Reader reader, int waitMilliseconds = 0)
        {
            using Call call = Call.Begin();
            thorp_reader* native;
            int status = Native.thorp_world_begin_read(Use(call), checked((uint)waitMilliseconds), &native);
            bool isOpen = Answer.IsOk(status, Status.Busy);
            reader = isOpen ? new Reader(this, window, window.Begin(native)) : default;
            return isOpen;
        }

        /// <summary>Like <see cref="TryRead"/>, but it throws if the time runs out.</summary>
        public Reader Read(int waitMilliseconds = 10000) =>
            TryRead(out Reader reader, waitMilliseconds)
                ? reader
                : throw new ThorpException(Status.Busy, Library.LastError);
    }
}
