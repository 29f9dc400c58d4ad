using System;
using System.Runtime.InteropServices;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// A planner of the game's. The commands that it sends before it returns are its answer, which is dropped if it
    /// throws. It should remember nothing. A threaded world calls it on a thread of its own.
    /// </summary>
    public delegate void Planner(Commands answer, string digestJson);

    internal static unsafe class PlannerHook
    {
        private static readonly thorp_planner_hook.plan_function PlanFunction = Plan;

        public static thorp_planner_hook Describe(thorp_text key, Hook planner) =>
            new() { key = key, plan = Marshal.GetFunctionPointerForDelegate(PlanFunction), user = planner.Pointer };

        [AOT.MonoPInvokeCallback(typeof(thorp_planner_hook.plan_function))]
        private static int Plan(void* user, thorp_world* world, thorp_text digest)
        {
            using Hook.Scope scope = Hook.Enter();
            var answer = new Commands(world);
            try
            {
                Hook.TargetOf<Planner>(user)(answer, Answer.String(digest));
                return Native.THORP_OK;
            }
            catch (Exception failure)
            {
                Library.ReportHookFailure(failure);
                return Native.THORP_ERROR_FAILED;
            }
            finally
            {
                answer.Close();
            }
        }
    }
}
