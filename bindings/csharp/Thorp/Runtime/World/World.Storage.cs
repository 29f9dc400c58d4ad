using System.Diagnostics.CodeAnalysis;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Asks for a save of every command sent so far, while play goes on. False if one is under way.
        /// </summary>
        public bool TryBeginSave()
        {
            using Call call = Call.Begin();
            return Answer.IsOk(thorp_world_begin_save(Use(call)), Status.Busy);
        }

        /// <summary>Gives the save that was begun. False until it is ready. It throws if none was asked for.</summary>
        public bool TryTakeSave([NotNullWhen(true)] out byte[]? save)
        {
            using Call call = Call.Begin();
            thorp_bytes bytes;
            bool isReady = Answer.IsOk(thorp_world_take_save(Use(call), &bytes), Status.Busy);
            save = isReady ? Answer.Span(bytes).ToArray() : null;
            return save != null;
        }

        /// <summary>Appends what has been recorded since the last call.</summary>
        public void TakeRecording(System.IO.Stream destination)
        {
            using Call call = Call.Begin();
            thorp_bytes bytes;
            Answer.Check(thorp_world_take_recording(Use(call), &bytes));
            using Hook.Scope scope = Hook.Enter(); // The stream is the game's code, run inside this call.
            destination.Write(Answer.Span(bytes));
        }

        /// <summary>The town that it now runs, for you to dispose. A guest's came from its host.</summary>
        public Town CopyTown()
        {
            using Call call = Call.Begin();
            thorp_town* town;
            Answer.Check(thorp_world_copy_town(Use(call), &town));
            lock (sources)
            {
                return new Town(town, sources.ToArray());
            }
        }

        /// <summary>One of the game's own files in a pack. False while it is not in memory.</summary>
        public bool TryOpenFile(int zone, string name, [NotNullWhen(true)] out OpenFile? file)
        {
            using Call call = Call.Begin();
            thorp_open_file* opened;
            thorp_bytes contents;
            int status = thorp_world_open_file(Use(call), (uint)zone, call.Text(name), &opened, &contents);
            file = Answer.IsOk(status, Status.Busy) ? new OpenFile(opened, contents) : null;
            return file != null;
        }
    }
}
