// The functions of undercroft.h, and the way back from them into C#.

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Undercroft {
  // Closes the library's handle once no call is using it.
  sealed class NativeHandle : SafeHandle {
    public NativeHandle() : base(IntPtr.Zero, true) {}

    public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

    protected override bool ReleaseHandle() {
      Native.undercroft_close(handle);
      return true;
    }
  }

  static class Native {
    const string Library = "undercroft";
    const CallingConvention C = CallingConvention.Cdecl;

    [UnmanagedFunctionPointer(C)]
    public delegate int Reply(IntPtr user, IntPtr data, UIntPtr size);

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr undercroft_version();

    [DllImport(Library, CallingConvention = C)]
    public static extern NativeHandle undercroft_open_with_error(byte[] options, Reply error, IntPtr user);

    [DllImport(Library, CallingConvention = C)]
    public static extern int undercroft_call_with_error(NativeHandle handle, byte[] method, int encoding,
        byte[] request, UIntPtr size, Reply reply, Reply error, IntPtr user);

    [DllImport(Library, CallingConvention = C)]
    public static extern void undercroft_cancel(NativeHandle handle);

    [DllImport(Library, CallingConvention = C)]
    public static extern void undercroft_close(IntPtr handle);

    public static byte[] Text(string text) { return WireWriter.Utf8.GetBytes(text + "\0"); }
  }

  // Unity's IL2CPP calls back only into static methods that bear an attribute of this name.
  [AttributeUsage(AttributeTargets.Method)]
  sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) {}
  }

  // Takes the replies of one call. No exception may pass through the library, so it keeps one until
  // the call has returned.
  sealed class Listener : IDisposable {
    public static readonly Native.Reply OnReply = TakeReply;
    public static readonly Native.Reply OnError = TakeError;

    readonly Func<byte[], bool> each;
    GCHandle self;
    string error = "";
    bool stopped;
    ExceptionDispatchInfo thrown;

    public Listener(Func<byte[], bool> each) {
      this.each = each;
      self = GCHandle.Alloc(this);
    }

    public IntPtr User { get { return GCHandle.ToIntPtr(self); } }

    public void Dispose() { self.Free(); }

    public void Finish(StatusCode code) {
      if (thrown != null) thrown.Throw();
      if (code != StatusCode.Ok && !stopped) throw new UndercroftException(code, error);
    }

    [MonoPInvokeCallback(typeof(Native.Reply))]
    static int TakeReply(IntPtr user, IntPtr data, UIntPtr size) { return Take(user, data, size, false); }

    [MonoPInvokeCallback(typeof(Native.Reply))]
    static int TakeError(IntPtr user, IntPtr data, UIntPtr size) { return Take(user, data, size, true); }

    static int Take(IntPtr user, IntPtr data, UIntPtr size, bool isError) {
      var listener = (Listener)GCHandle.FromIntPtr(user).Target;
      try {
        var bytes = new byte[(int)size];
        Marshal.Copy(data, bytes, 0, bytes.Length);
        if (isError) {
          listener.error = Encoding.UTF8.GetString(bytes);
        } else {
          listener.stopped = !listener.each(bytes);
        }
        return listener.stopped ? 1 : 0;
      } catch (Exception exception) {
        listener.thrown = ExceptionDispatchInfo.Capture(exception);
        return 1;
      }
    }
  }
}
