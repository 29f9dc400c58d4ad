using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// A guest on its way in. Update it until it is ready, and then make a <see cref="World"/> of it.
    /// </summary>
    public sealed unsafe class Join : NativeObject
    {
        private thorp_join_progress progress;

        /// <summary>
        /// Returns at once. The other players see <paramref name="name"/>. After a crash, the same name and
        /// <paramref name="secret"/> get the same place; without one, the same user and machine do.
        /// </summary>
        public Join(
            Transport transport,
            string? name = null,
            Units units = default,
            PackSource? source = null,
            string? secret = null)
        {
            using Call call = Call.Begin();
            thorp_join_def def;
            thorp_join_def_init(&def, (uint)sizeof(thorp_join_def));
            def.transport = transport.Use(call);
            def.name = call.Text(name);
            def.secret = call.Text(secret);
            def.space = units.Raw;
            def.source = source?.Use(call) ?? default;
            thorp_join* join;
            Answer.Check(thorp_join_create(&def, &join));
            Adopt(join);
            Keep(Transport = transport);
            Keep(source);
            Sources = PackSource.ListOf(source);
        }

        /// <summary>How far it had got at the last <see cref="Update"/>.</summary>
        public JoinStage Stage => (JoinStage)progress.stage;
        /// <summary>How much of the host's snapshot has come.</summary>
        public long ReceivedBytes => (long)progress.received_bytes;
        /// <summary>The size of the host's snapshot; 0 until that is known.</summary>
        public long TotalBytes => (long)progress.total_bytes;

        internal Transport Transport { get; }
        internal PackSource[] Sources { get; }

        /// <summary>
        /// Call it each frame. True once it is ready. It throws if the guest is refused, or finds no host.
        /// </summary>
        public bool Update()
        {
            using Call call = Call.Begin();
            thorp_join_progress latest;
            thorp_join_progress_init(&latest, (uint)sizeof(thorp_join_progress));
            bool isReady = Answer.IsOk(thorp_join_update(call.Use<thorp_join>(this), &latest), Status.Busy);
            progress = latest;
            return isReady;
        }

        private protected override void Destroy(void* native) => thorp_join_destroy((thorp_join*)native);
    }
}
