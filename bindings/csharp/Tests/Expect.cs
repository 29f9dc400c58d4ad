using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Thorp.Tests
{
    internal static class Expect
    {
        // Only so that a test that has gone wrong ends.
        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        public static void That(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"Expected {what}.");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            That(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, but got {actual}");

        public static void Near(double expected, double actual, double slack) =>
            That(Math.Abs(expected - actual) <= slack, $"about {expected}, but got {actual}");

        public static void Contains(string? text, string part) =>
            That(text?.Contains(part) == true, $"'{part}' in: {text}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"Expected a {typeof(T).Name}.");
        }

        public static void Refused(Status status, string cause, Action action)
        {
            ThorpException thrown = Throws<ThorpException>(action);
            Contains(thrown.Message, cause);
            Equal(status, thrown.Status);
        }

        public static void Eventually(Func<bool> holds, string what)
        {
            for (var clock = Stopwatch.StartNew(); !holds(); Thread.Sleep(1))
            {
                That(clock.Elapsed < Patience, what);
            }
        }
    }
}
