using System;

namespace Thorp
{
    /// <summary>A call has failed, and changed nothing. The message is thorp's own account of the cause.</summary>
    public sealed class ThorpException : Exception
    {
        /// <summary><paramref name="cause"/> becomes the message.</summary>
        public ThorpException(Status status, string cause) : base(cause) => Status = status;

        /// <summary>What sort of failure it is.</summary>
        public Status Status { get; }
    }
}
