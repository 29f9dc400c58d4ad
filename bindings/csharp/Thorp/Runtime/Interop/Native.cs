namespace Thorp.Raw
{
    /// <summary>The C API, with its own names. Nothing here is checked for you.</summary>
    public static partial class Native
    {
        private const string CoreLibrary = "thorp";
        private const string ImportLibrary = "thorp-import";
        private const string NetLibrary = "thorp-net";
        private const int PlayerShiftBits = 48;

#pragma warning disable CA1707 // It has the macro's name.
        /// <summary>The host is player 0, and guests are 1 to 15.</summary>
        public static uint THORP_PLAYER_OF_TICKET(ulong ticket) => (uint)(ticket >> PlayerShiftBits);
#pragma warning restore CA1707
    }
}
