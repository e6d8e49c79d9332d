// Binary protobuf, as far as the messages use it, so that the binding needs no NuGet package.

using System;
using System.IO;
using System.Text;

namespace Undercroft {
  /// <summary>Any message of the service.</summary>
  public abstract class WireMessage {
    /// <summary>The message as binary protobuf, to save or to send.</summary>
    public byte[] ToBytes() {
      var writer = new WireWriter();
      WriteFields(writer);
      return writer.ToArray();
    }

    // False for a number that is none of its fields.
    internal abstract bool ReadField(WireReader reader, int number);
    internal abstract void WriteFields(WireWriter writer);
  }

  /// <summary>A message of the type T.</summary>
  public abstract class WireMessage<T> : WireMessage where T : WireMessage, new() {
    /// <summary>Reads binary protobuf. Throws InvalidDataException if it is malformed.</summary>
    public static T Parse(byte[] bytes) {
      if (bytes == null) throw new ArgumentNullException(nameof(bytes));
      return new WireReader(bytes).Fields<T>(bytes.Length);
    }
  }

  // Fields of which at most one is set.
  struct Oneof {
    int number;
    object held;

    public object Get(int field) { return field == number ? held : null; }

    public void Set(int field, object value) {
      if (value == null && field != number) return;
      number = field;
      held = value;
    }
  }

  enum WireType { Varint = 0, EightBytes = 1, Sized = 2, FourBytes = 5 }

  sealed class WireReader {
    // As in protobuf's own parsers. A message that holds its own type could otherwise fill the stack.
    const int MostDepth = 100;

    readonly byte[] bytes;
    int at;
    int depth;
    WireType type;

    public WireReader(byte[] bytes) { this.bytes = bytes; }

    public T Fields<T>(int end) where T : WireMessage, new() {
      if (++depth > MostDepth) throw Malformed();
      var message = new T();
      while (Before(end)) {
        uint tag = Uint32();
        type = (WireType)(tag & 7);
        if (!message.ReadField(this, (int)(tag >> 3))) Skip();
      }
      --depth;
      return message;
    }

    // Numbers come packed, or else each as a field of its own. Read them while Before(this).
    public int ListEnd() {
      if (type == WireType.Sized) return SizedEnd();
      int start = at;
      Skip();
      int end = at;
      at = start;
      return end;
    }

    public bool Before(int end) {
      if (at > end) throw Malformed();
      return at < end;
    }

    public ulong Uint64() {
      ulong value = 0;
      for (int shift = 0; shift < 64; shift += 7) {
        byte next = bytes[Take(1)];
        value |= (ulong)(next & 0x7F) << shift;
        if (next < 0x80) return value;
      }
      throw Malformed();
    }

    public long Int64() { return unchecked((long)Uint64()); }
    public uint Uint32() { return unchecked((uint)Uint64()); }
    public int Int32() { return unchecked((int)Uint64()); }
    public bool Bool() { return Uint64() != 0; }

    public int Sint32() {
      uint zigzag = Uint32();
      return (int)(zigzag >> 1) ^ -(int)(zigzag & 1);
    }

    public double Double() {
      long bits = 0;
      for (int shift = 0; shift < 64; shift += 8) bits |= (long)bytes[Take(1)] << shift;
      return BitConverter.Int64BitsToDouble(bits);
    }

    public string String() {
      int size = SizedEnd() - at;
      return Encoding.UTF8.GetString(bytes, Take(size), size);
    }

    public byte[] Bytes() {
      var copy = new byte[SizedEnd() - at];
      Array.Copy(bytes, Take(copy.Length), copy, 0, copy.Length);
      return copy;
    }

    public T Message<T>() where T : WireMessage, new() { return Fields<T>(SizedEnd()); }

    int SizedEnd() {
      ulong size = Uint64();
      if (type != WireType.Sized || size > (ulong)(bytes.Length - at)) throw Malformed();
      return at + (int)size;
    }

    // Passes over so many bytes, and gives the index of the first.
    int Take(int count) {
      if (count > bytes.Length - at) throw Malformed();
      at += count;
      return at - count;
    }

    void Skip() {
      switch (type) {
        case WireType.Varint: Uint64(); break;
        case WireType.EightBytes: Take(8); break;
        case WireType.Sized: at = SizedEnd(); break;
        case WireType.FourBytes: Take(4); break;
        default: throw Malformed();
      }
    }

    Exception Malformed() {
      return new InvalidDataException("not a whole binary protobuf message, at byte " + at);
    }
  }

  sealed class WireWriter {
    // Half of a surrogate pair throws, where it would otherwise make two seeds the same.
    public static readonly Encoding Utf8 = new UTF8Encoding(false, true);

    readonly MemoryStream stream = new MemoryStream();

    public byte[] ToArray() { return stream.ToArray(); }

    public void Uint64(int number, ulong value) {
      Tag(number, WireType.Varint);
      Varint(value);
    }

    public void Int64(int number, long value) { Uint64(number, unchecked((ulong)value)); }
    public void Uint32(int number, uint value) { Uint64(number, value); }
    public void Int32(int number, int value) { Int64(number, value); }
    public void Bool(int number, bool value) { Int64(number, value ? 1 : 0); }
    public void Sint32(int number, int value) { Uint32(number, unchecked((uint)(value << 1 ^ value >> 31))); }
    public void String(int number, string value) { Bytes(number, Utf8.GetBytes(value)); }
    public void Message(int number, WireMessage value) { Bytes(number, value.ToBytes()); }

    public void Double(int number, double value) {
      Tag(number, WireType.EightBytes);
      long bits = BitConverter.DoubleToInt64Bits(value);
      for (int shift = 0; shift < 64; shift += 8) stream.WriteByte((byte)(bits >> shift & 0xFF));
    }

    public void Bytes(int number, byte[] value) {
      Tag(number, WireType.Sized);
      Varint((ulong)value.Length);
      stream.Write(value, 0, value.Length);
    }

    void Tag(int number, WireType type) { Varint((ulong)number << 3 | (uint)type); }

    void Varint(ulong value) {
      for (; value >= 0x80; value >>= 7) stream.WriteByte((byte)(value & 0x7F | 0x80));
      stream.WriteByte((byte)value);
    }
  }
}
