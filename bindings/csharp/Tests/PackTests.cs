using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace Thorp.Tests
{
    internal static class PackTests
    {
        private const int Inn = 1;

        private static string Folder => Path.Combine(Program.Scratch, "pack");

        public static void APackIsReadFromAFolder() => ExpectTheSign(PackSource.FromFolder(Folder));

        public static void APackIsReadFromStreams() =>
            ExpectTheSign(PackSource.FromStreams(path => File.OpenRead(Path.Combine(Folder, path))));

        public static void APackIsReadOverHttp()
        {
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            Task.Run(() => Serve(listener));
            var source = new HttpSource($"http://{listener.LocalEndpoint}");
            Expect.Equal(0UL, source.Statistics().requests);
            ExpectTheSign(source);
            listener.Stop();
        }

        public static void WhatAHookThrowsIsTheCause()
        {
            Expect.Throws<IOException>(() => Scene.Village().Bake((_, _) => throw new IOException("disk full")));
            Town town = Town.FromPack(Bake(), PackSource.FromStreams(_ => throw new IOException("no disc")));
            Expect.Refused(Status.BadInput, "no disc",
                () => _ = new World(town, new WorldOptions { RetryMilliseconds = 1 }));
        }

        private static byte[] Bake()
        {
            Directory.CreateDirectory(Path.Combine(Folder, "files"));
            Scene.Village().Bake((path, contents) => File.WriteAllBytes(Path.Combine(Folder, path), contents.ToArray()),
                new ZoneFile(Inn, "sign", Encoding.UTF8.GetBytes("The Plough")));
            return File.ReadAllBytes(Path.Combine(Folder, "town.pack"));
        }

        // Each object is disposed while the next still needs it.
        private static void ExpectTheSign(PackSource source)
        {
            Town town = Town.FromPack(Bake(), source);
            source.Dispose();
            var world = new World(town);
            town.Dispose();
            GC.Collect();
            world.PinZone(Inn);
            OpenFile? sign = null;
            Expect.Eventually(() => world.Step(200) == Status.Ok && world.TryOpenFile(Inn, "sign", out sign),
                "the sign");
            world.Dispose();
            Expect.Equal("The Plough", Encoding.UTF8.GetString(sign!.ToArray()));
            sign.Dispose();
            Expect.Throws<ObjectDisposedException>(() => sign.ToArray());
        }

        // It ends by throwing, when the listener stops.
        private static void Serve(TcpListener listener)
        {
            while (true)
            {
                using TcpClient client = listener.AcceptTcpClient();
                using var request = new StreamReader(client.GetStream());
                byte[] file = File.ReadAllBytes(Folder + request.ReadLine().Split(' ')[1]);
                while (!string.IsNullOrEmpty(request.ReadLine()))
                { }
                request.BaseStream.Write(
                    Encoding.ASCII.GetBytes(
                        $"HTTP/1.1 200 OK\r\nContent-Length: {file.Length}\r\nConnection: close\r\n\r\n"));
                request.BaseStream.Write(file);
            }
        }
    }
}
