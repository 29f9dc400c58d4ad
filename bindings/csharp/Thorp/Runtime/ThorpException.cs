using System;

namespace Thorp
{
    /// <summary>A call has failed, and changed nothing. The message is thorp's own account of the cause.</summary>
    public sealed class ThorpException : Exception
    {
        public ThorpException(Status status, string cause) : base(cause) => Status = status;

        public Status Status { get; }
    }
}
