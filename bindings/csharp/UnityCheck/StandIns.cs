// The signatures that the package and its sample expect of Unity.
#nullable disable
using System;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => default;
    }

    public struct Quaternion
    {
        public static Quaternion Euler(float x, float y, float z) => default;
    }

    public class Object
    {
        public string name => default;
        public static void Destroy(Object obj) { }
        public static T Instantiate<T>(T original) where T : Object => default;
    }

    public class Transform : Object
    {
        public Vector3 position { get; set; }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class GameObject : Object
    {
        public Transform transform => default;
    }

    public class MonoBehaviour : Object
    {
        public Transform transform => default;
    }

    public class TextAsset : Object
    {
        public byte[] bytes => default;
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public static class Time
    {
        public static float deltaTime => default;
    }

    // These two are easily clashed with.
    public enum Space { World, Self }

    public sealed class Event { }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() => default;
    }
}
