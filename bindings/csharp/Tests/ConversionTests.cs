using System;

namespace Thorp.Tests
{
    /// <summary>The generator's rules for types, where the other tests do not reach them.</summary>
    internal static class ConversionTests
    {
        public static void ANegativeCountIsNeverTakenForALargeOne()
        {
            World world = Scene.Watched();
            Expect.Throws<OverflowException>(() => world.AddPlace("well", "green", Scene.Road, capacity: -1));
            Expect.Throws<OverflowException>(() => world.Ask(reader => reader.PeopleNamed("a", -1).Length));
            Expect.Refused(Status.BadArgument, "most", () => world.Gather("feast", "green", most: -1));
        }

        public static void ATownThatIsMissingOrDisposedIsRefused()
        {
            World world = Scene.Watched();
            Town town = Scene.Village();
            town.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Reload(town));
            Expect.Refused(Status.BadArgument, "town", () => world.Reload(null!));
        }

        public static void AnUnknownFactionThrowsWhereOtherUnknownKeysGiveNull()
        {
            World world = Scene.Watched();
            world.Run(200);
            PersonId ann = world.IdOf("ann");
            Expect.Refused(Status.NotFound, "faction", () => world.Ask(reader => reader.Standing("atlantis", ann)));
            Expect.Equal(null, world.Ask(reader => reader.FindPlace("atlantis")));
        }

        public static void AFlightEndsAtItsTimeLimit()
        {
            World world = Scene.Watched();
            world.GiveOrder("ann", Order.Flee("bo", 30, milliseconds: 1000));
            Expect.Contains(world.Run(2000), "OrderDone ann");
        }
    }
}
