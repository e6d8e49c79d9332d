// Messages.cs, which is made from the protos, adds a function for each method of the service.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Undercroft {
  /// <summary>The gRPC status codes that a call can end with.</summary>
  public enum StatusCode {
    Ok, Cancelled, Unknown, InvalidArgument, DeadlineExceeded, NotFound, AlreadyExists,
    PermissionDenied, ResourceExhausted, FailedPrecondition, Aborted, OutOfRange, Unimplemented,
    Internal, Unavailable, DataLoss, Unauthenticated,
  }

  /// <summary>A call failed. The message says why, and what to do.</summary>
  public sealed class UndercroftException : Exception {
    public UndercroftException(StatusCode code, string message) : base(message) { Code = code; }

    public StatusCode Code { get; }
  }

  /// <summary>The service, in this process. Keep one: it caches recipes, and the dungeons in play.
  /// A call runs on the thread that makes it, and several threads may call at once.</summary>
  public sealed partial class DungeonService : IDisposable {
    const int Json = 0;
    const int Protobuf = 1;

    readonly NativeHandle handle;

    /// <summary>The options are those of undercroft_open.</summary>
    public DungeonService(string optionsJson = null) {
      using (var listener = new Listener(null)) {
        handle = Native.undercroft_open_with_error(Native.Text(optionsJson), Listener.OnError, listener.User);
        listener.Finish(handle.IsInvalid ? StatusCode.InvalidArgument : StatusCode.Ok);
      }
    }

    /// <summary>The native library's release, such as "0.2.0".</summary>
    public static string Version { get { return Marshal.PtrToStringAnsi(Native.undercroft_version()); } }

    /// <summary>Calls a method by name, in JSON. `each` gets every reply, and returns false to stop
    /// the call.</summary>
    public void CallJson(string method, string request, Func<string, bool> each) {
      if (request == null) throw new ArgumentNullException(nameof(request));
      Call(method, Json, WireWriter.Utf8.GetBytes(request), reply => each(Encoding.UTF8.GetString(reply)));
    }

    /// <summary>From any thread: makes the calls in progress throw, with the code Cancelled.</summary>
    public void Cancel() { Native.undercroft_cancel(handle); }

    /// <summary>Frees the caches, once the calls in progress have ended.</summary>
    public void Dispose() { handle.Dispose(); }

    T Unary<T>(string method, WireMessage request) where T : WireMessage, new() {
      T response = null;
      Stream<T>(method, request, reply => (response = reply) != null);
      return response;
    }

    void Stream<T>(string method, WireMessage request, Func<T, bool> each) where T : WireMessage, new() {
      if (request == null) throw new ArgumentNullException(nameof(request));
      Call(method, Protobuf, request.ToBytes(), reply => each(WireMessage<T>.Parse(reply)));
    }

    void Call(string method, int encoding, byte[] request, Func<byte[], bool> each) {
      using (var listener = new Listener(each)) {
        listener.Finish((StatusCode)Native.undercroft_call_with_error(handle, Native.Text(method), encoding,
            request, (UIntPtr)request.Length, Listener.OnReply, Listener.OnError, listener.User));
      }
    }
  }
}
