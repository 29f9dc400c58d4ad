using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>thorp-net's encrypted transport. An address is numeric, like "192.168.1.7:4040"; see udp.h.</summary>
    public sealed unsafe class Udp : Transport
    {
        private Udp(thorp_udp* udp) => Adopt(udp);

        /// <summary>What a host gives to its guests, in private.</summary>
        public string Invitation
        {
            get
            {
                using Call call = Call.Begin();
                return Answer.String(thorp_udp_invitation(call.Use<thorp_udp>(this)));
            }
        }

        /// <summary>The port that it listens on, or 0.</summary>
        public int Port
        {
            get
            {
                using Call call = Call.Begin();
                return (int)thorp_udp_port(call.Use<thorp_udp>(this));
            }
        }

        /// <summary>By default it listens on a free port of loopback, and makes up a secret.</summary>
        public static Udp Host(string? listen = null, string? secret = null, int? silenceMilliseconds = null)
        {
            using Call call = Call.Begin();
            thorp_udp_def def = Define(call, listen, secret, silenceMilliseconds);
            thorp_udp* udp;
            Answer.CheckNet(thorp_udp_host(&def, &udp));
            return new Udp(udp);
        }

        /// <summary>Returns at once. A guest that listens is a relay for others.</summary>
        public static Udp Join(string host, string invitation, string? listen = null,
            ReadOnlySpan<string> relays = default,
            int? patienceMilliseconds = null, int? rejoinMilliseconds = null, int? silenceMilliseconds = null)
        {
            using Call call = Call.Begin();
            thorp_udp_def def = Define(call, listen, invitation, silenceMilliseconds);
            def.host = call.Text(host);
            def.relays = call.Texts(relays);
            def.relay_count = (uint)relays.Length;
            def.patience_milliseconds = checked((uint?)patienceMilliseconds) ?? def.patience_milliseconds;
            def.rejoin_milliseconds = checked((uint?)rejoinMilliseconds) ?? def.rejoin_milliseconds;
            thorp_udp* udp;
            Answer.CheckNet(thorp_udp_join(&def, &udp));
            return new Udp(udp);
        }

        /// <summary>Bytes, refusals and floods, counted from the start.</summary>
        public thorp_udp_counts Statistics()
        {
            using Call call = Call.Begin();
            thorp_udp_counts counts;
            thorp_udp_counts_init(&counts, (uint)sizeof(thorp_udp_counts));
            Answer.CheckNet(thorp_udp_copy_counts(call.Use<thorp_udp>(this), &counts));
            return counts;
        }

        private protected override thorp_transport Describe(void* native) => thorp_udp_transport((thorp_udp*)native);

        private protected override void Destroy(void* native) => thorp_udp_destroy((thorp_udp*)native);

        private static thorp_udp_def Define(Call call, string? listen, string? invitation, int? silenceMilliseconds)
        {
            thorp_udp_def def;
            thorp_udp_def_init(&def, (uint)sizeof(thorp_udp_def));
            def.listen = call.Text(listen);
            def.invitation = call.Text(invitation);
            def.silence_milliseconds = checked((uint?)silenceMilliseconds) ?? def.silence_milliseconds;
            return def;
        }
    }
}
