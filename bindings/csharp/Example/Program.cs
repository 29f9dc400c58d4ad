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
using Reader reader = world.Read();
Console.WriteLine($"A save takes {reader.Save().Length} bytes.");
