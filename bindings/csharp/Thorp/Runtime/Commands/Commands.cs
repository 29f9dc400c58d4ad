using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// All that changes a town. Each call queues a command and returns at once, leaving no garbage. A wrong argument
    /// throws; what is known only when it runs is answered by <see cref="EventKind.CommandFailed"/>.
    /// </summary>
    public unsafe partial class Commands : NativeObject
    {
        private protected Commands() { }

        internal Commands(thorp_world* borrowed) => Borrow(borrowed);

        /// <summary>Removes an observer. Those who were near only it lose their bodies.</summary>
        public Sent RemoveObserver(string key) => Observe(key, default, 0);

        internal thorp_world* Use(Call call) => call.Use<thorp_world>(this);

        // A planner's commands only borrow their world.
        private protected override void Destroy(void* native) { }
    }
}
