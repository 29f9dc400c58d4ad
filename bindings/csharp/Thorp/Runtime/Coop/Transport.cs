using System;
using System.Runtime.InteropServices;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>What has happened on a link. The contents are copied at once.</summary>
    public readonly struct Packet
    {
        /// <summary>For <see cref="ILinks.TryReceive"/> to give.</summary>
        public Packet(PacketKind kind, ulong link, ReadOnlyMemory<byte> contents = default)
        {
            Kind = kind;
            Link = link;
            Contents = contents;
        }

        /// <summary>What has happened.</summary>
        public PacketKind Kind { get; }
        /// <summary>The link's number, which is not 0 and is never used again. A flood has none.</summary>
        public ulong Link { get; }
        /// <summary>A message, or for <see cref="PacketKind.GaveUp"/> the cause as UTF-8.</summary>
        public ReadOnlyMemory<byte> Contents { get; }
    }

    /// <summary>
    /// A game's own network, such as Steam's. A link carries messages whole, once and in order. thorp calls these
    /// from one thread at a time, and none may wait; see transport.h.
    /// </summary>
    public interface ILinks
    {
        /// <summary>Copies a message, and sends it. If the link has closed, the message is dropped.</summary>
        void Send(ulong link, ReadOnlySpan<byte> message);

        /// <summary>Gives the next thing that has happened. False if there is nothing.</summary>
        bool TryReceive(out Packet packet);

        /// <summary>Closes a link, after trying to deliver what was sent.</summary>
        void Close(ulong link);

        /// <summary>Tries to get a message to every other peer by the quickest way. It may do nothing.</summary>
        void Flood(ReadOnlySpan<byte> message);
    }

    /// <summary>
    /// How the peers of a session reach each other: <see cref="Udp"/>, or your own. Each serves one world.
    /// </summary>
    public abstract unsafe class Transport : NativeObject
    {
        private protected Transport() { }

        /// <summary>Makes a transport of the game's own network.</summary>
        public static Transport FromLinks(ILinks links) => new OwnTransport(links);

        internal thorp_transport Use(Call call) => Describe(call.Use<byte>(this));

        private protected abstract thorp_transport Describe(void* native);
    }

    internal sealed unsafe class OwnTransport : Transport
    {
        private static readonly thorp_transport.send_function SendFunction = Send;
        private static readonly thorp_transport.receive_function ReceiveFunction = Receive;
        private static readonly thorp_transport.close_function CloseFunction = CloseLink;
        private static readonly thorp_transport.flood_function FloodFunction = Flood;
        private readonly ILinks links;
        private readonly IntPtr received = Marshal.AllocHGlobal((int)Native.THORP_MAX_MESSAGE_BYTES);

        public OwnTransport(ILinks links)
        {
            this.links = links;
            using var hook = new Hook(this);
            Adopt(hook.Pointer);
            Keep(hook);
        }

        private protected override thorp_transport Describe(void* native) => new()
        {
            send = Marshal.GetFunctionPointerForDelegate(SendFunction),
            receive = Marshal.GetFunctionPointerForDelegate(ReceiveFunction),
            close = Marshal.GetFunctionPointerForDelegate(CloseFunction),
            flood = Marshal.GetFunctionPointerForDelegate(FloodFunction),
            user = native,
        };

        private protected override void Destroy(void* native) => Marshal.FreeHGlobal(received);

        [AOT.MonoPInvokeCallback(typeof(thorp_transport.send_function))]
        private static void Send(void* user, ulong link, thorp_bytes message)
        {
            using Hook.Scope scope = Hook.Enter();
            try
            {
                Hook.TargetOf<OwnTransport>(user).links.Send(link, Answer.Span(message));
            }
            catch (Exception failure)
            {
                Library.ReportHookFailure(failure);
            }
        }

        [AOT.MonoPInvokeCallback(typeof(thorp_transport.receive_function))]
        private static uint Receive(void* user, thorp_packet* raw)
        {
            using Hook.Scope scope = Hook.Enter();
            try
            {
                OwnTransport self = Hook.TargetOf<OwnTransport>(user);
                if (!self.links.TryReceive(out Packet packet))
                {
                    return 0;
                }

                if (!packet.Contents.Span.TryCopyTo(
                    new Span<byte>((void*)self.received, (int)Native.THORP_MAX_MESSAGE_BYTES)))
                {
                    throw new InvalidOperationException(
                        $"A packet may have up to {Native.THORP_MAX_MESSAGE_BYTES} bytes.");
                }

                var contents = new thorp_bytes { data = (void*)self.received, size = (ulong)packet.Contents.Length };
                *raw = new thorp_packet { kind = (int)packet.Kind, link = packet.Link, contents = contents };
                return 1;
            }
            catch (Exception failure)
            {
                Library.ReportHookFailure(failure);
                return 0;
            }
        }

        [AOT.MonoPInvokeCallback(typeof(thorp_transport.close_function))]
        private static void CloseLink(void* user, ulong link)
        {
            using Hook.Scope scope = Hook.Enter();
            try
            {
                Hook.TargetOf<OwnTransport>(user).links.Close(link);
            }
            catch (Exception failure)
            {
                Library.ReportHookFailure(failure);
            }
        }

        [AOT.MonoPInvokeCallback(typeof(thorp_transport.flood_function))]
        private static void Flood(void* user, thorp_bytes message)
        {
            using Hook.Scope scope = Hook.Enter();
            try
            {
                Hook.TargetOf<OwnTransport>(user).links.Flood(Answer.Span(message));
            }
            catch (Exception failure)
            {
                Library.ReportHookFailure(failure);
            }
        }
    }
}
