using System;
using System.Collections.Concurrent;
using System.Linq;

namespace Thorp.Tests
{
    internal static class CoopTests
    {
        private const int FrameMilliseconds = 50;

        public static void TwoPlayersShareATownOverUdp()
        {
            Udp hosting = Udp.Host("127.0.0.1:0");
            Play(hosting, Udp.Join($"127.0.0.1:{hosting.Port}", hosting.Invitation));
        }

        public static void TwoPlayersShareATownOverTheirOwnLinks()
        {
            (var toHost, var toGuest) = (new ConcurrentQueue<Packet>(), new ConcurrentQueue<Packet>());
            Play(Transport.FromLinks(new Queues(toHost, toGuest)), Transport.FromLinks(new Queues(toGuest, toHost)));
        }

        public static void AGuestIsGivenAnAvatarAndSentAway()
        {
            Udp hosting = Udp.Host();
            World host = Scene.Watched(new WorldOptions { Host = hosting });
            host.AddPerson("hero", Scene.Crossing, PersonModes.Avatar);
            var join = new Join(Udp.Join($"127.0.0.1:{hosting.Port}", hosting.Invitation));
            Expect.Eventually(() => host.Step(0) == Status.Ok && join.Update(), "the guest to get in");
            var guest = new World(join);
            Expect.Equal(EventKind.CommandFailed, Await(host, guest, guest.Warp("hero", Scene.Road).Ticket));
            host.GiveAvatar(1, "hero");
            host.Step(FrameMilliseconds);
            Expect.Equal(EventKind.Warped, Await(host, guest, guest.Warp("hero", Scene.Road).Ticket));
            host.SendAway(1, "bedtime");
            Expect.Eventually(
                () => host.Step(0) == Status.Ok && guest.Step(FrameMilliseconds) == Status.Ended, "the end");
            Expect.Contains(Library.LastError, "bedtime");
        }

        public static void AWrongInvitationThrowsWithTheCause()
        {
            Udp hosting = Udp.Host();
            var join = new Join(Udp.Join($"127.0.0.1:{hosting.Port}", new string('0', 32), patienceMilliseconds: 500));
            Expect.Refused(Status.BadInput, "invitation", () => Expect.Eventually(join.Update, "a refusal"));
            Expect.That(hosting.Statistics().received_bytes > 0, "the host to have been asked");
        }

        public static void AnAudienceFollowsWhoIsNear()
        {
            World world = Scene.Watched();
            world.Run(200);
            var audience = new Audience();
            Span<Body> bodies = world.CopyView().Bodies;
            audience.Update(Scene.Road, 1, bodies);
            Expect.Equal(world.IdOf("ann"), audience.Entered.ToArray().Single());
            Expect.Equal(7, bodies[audience.BodyIndices[0]].Number);
            audience.Update(new Position(0, 0, 0), 1, bodies);
            Expect.Equal(world.IdOf("ann"), audience.Left.ToArray().Single());
        }

        // The transports and the join are disposed while the worlds still need them.
        private static void Play(Transport hosting, Transport joining)
        {
            World host = Scene.Watched(new WorldOptions { Host = hosting });
            var join = new Join(joining, "visitor");
            hosting.Dispose();
            joining.Dispose();
            Expect.Eventually(() => host.Step(0) == Status.Ok && join.Update(), "the guest to get in");
            Expect.Equal(JoinStage.Ready, join.Stage);
            var guest = new World(join);
            join.Dispose();
            GC.Collect();

            Expect.Equal(EventKind.CommandFailed, Await(host, guest, guest.Kill("ann").Ticket));
            Expect.That(host.Grant(1, Rights.People), "the grant to be taken");
            host.Step(FrameMilliseconds);
            Expect.Equal(EventKind.Died, Await(host, guest, guest.Kill("ann").Ticket));
            host.EndSession();
            Expect.Eventually(() => host.Step(0) == Status.Ok && guest.Step(FrameMilliseconds) == Status.Ended,
                "the end");
            Expect.Equal(host.Summary(), guest.Summary());
        }

        private static EventKind Await(World host, World guest, Ticket ticket)
        {
            Expect.Equal(1, ticket.Player);
            TownEvent answer = default;
            Expect.Eventually(() =>
            {
                host.Run(FrameMilliseconds);
                guest.Step(FrameMilliseconds);
                answer = guest.TakeEvents().ToArray().FirstOrDefault(each => each.Ticket == ticket);
                return !answer.Ticket.IsNone;
            }, "an answer");
            return answer.Kind;
        }

        private sealed class Queues : ILinks
        {
            private const ulong TheLink = 1;
            private readonly ConcurrentQueue<Packet> incoming;
            private readonly ConcurrentQueue<Packet> outgoing;

            public Queues(ConcurrentQueue<Packet> incoming, ConcurrentQueue<Packet> outgoing)
            {
                (this.incoming, this.outgoing) = (incoming, outgoing);
                incoming.Enqueue(new Packet(PacketKind.Opened, TheLink));
            }

            public void Send(ulong link, ReadOnlySpan<byte> message) =>
                outgoing.Enqueue(new Packet(PacketKind.Message, link, message.ToArray()));

            public bool TryReceive(out Packet packet) => incoming.TryDequeue(out packet);

            public void Close(ulong link) => outgoing.Enqueue(new Packet(PacketKind.Closed, link));

            public void Flood(ReadOnlySpan<byte> message) =>
                outgoing.Enqueue(new Packet(PacketKind.Flooded, 0, message.ToArray()));
        }
    }
}
