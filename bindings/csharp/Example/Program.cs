using System;
using Thorp;

using Town town = Town.FromFiles(Units.Unity, TownFile.BuiltIn("starter"));
using var world = new World(town); // Stepped. WorldModes.Threaded would follow the wall clock.
world.Observe("camera", new Position(35, 0, 25), radius: 60);
world.AddPerson("pedlar", new Position(5, 0, 25), PersonModes.Held);
Ticket walk = world.GiveOrder("pedlar", Order.Go(new Position(30, 0, 25))).Ticket;

for (int frame = 0; frame < 1200; ++frame)
{
    world.Step(50);
    foreach (ref readonly TownEvent happened in world.TakeEvents())
    {
        if (happened.Kind == EventKind.OrderDone && happened.Ticket == walk)
        {
            Console.WriteLine($"The {happened.PersonKey.ToString()} has arrived.");
        }
    }
}

foreach (ref readonly Body body in world.CopyView().Bodies)
{
    Console.WriteLine($"{body.Person} stands at {body.At}.");
}

// The manual's other examples.
world.AddPerson("player", new Position(40, 0, 25), PersonModes.Avatar);
world.Pose("player", new Position(41, 0, 25), UnityYaw.ToFacing(90)); // Each frame in which they have moved.

world.Hold("baker", owner: "lost-axe");
world.GiveOrder("baker", Order.Follow("player", distance: 3).With(OrderModes.Run), owner: "lost-axe");
world.Step(60000); // The quest goes on.
world.Release("baker", owner: "lost-axe");

if (world.TryRead(out Reader asking))
{
    using (asking)
    {
        if (asking.FindPerson("baker") is PersonId baker)
        {
            Console.WriteLine($"The baker is at {asking.Where(baker)?.Position}.");
        }
    }
}

world.TryBeginSave();
if (world.TryTakeSave(out byte[]? save)) // In a threaded world, try this each frame until it is true.
{
    using var loaded = new World(town, new WorldOptions { Save = save });
    Console.WriteLine($"The save has {loaded.CopyView().People} people.");
}
