using static Thorp.Raw.Native;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        /// <summary>For a host: replaces a guest's rights. False if too many such calls wait.</summary>
        public bool Grant(int player, Rights rights)
        {
            using Call call = Call.Begin();
            return Answer.IsOk(thorp_world_grant(Use(call), (uint)player, (uint)rights), Status.Busy);
        }

        /// <summary>
        /// For a host: makes an avatar a guest's own, which stays when they leave. False if too many such calls wait.
        /// </summary>
        public bool GiveAvatar(int player, Who avatar)
        {
            using Call call = Call.Begin();
            return Answer.IsOk(thorp_world_give_avatar(Use(call), (uint)player, call.Person(avatar)), Status.Busy);
        }

        /// <summary>
        /// For a host: ends a guest's session. The reason is a key, which the guest is told. False if too many such
        /// calls wait.
        /// </summary>
        public bool SendAway(int player, string reason)
        {
            using Call call = Call.Begin();
            return Answer.IsOk(thorp_world_send_away(Use(call), (uint)player, call.Text(reason)), Status.Busy);
        }

        /// <summary>A guest leaves. A host's guests run up to this moment, check all hashes and leave.</summary>
        public void EndSession()
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_end_session(Use(call)));
        }
    }
}
