// Tests the binding, and then prints "RECIPE SEED DIGEST" for seeds from 1.
//
//   CSharpTest SEEDS RECIPE...

using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Undercroft;

static class CSharpTest {
  static readonly DungeonService service = new DungeonService();
  static readonly DungeonSpec spec = new DungeonSpec { Recipe = "keep", Seed = "Grüße \U0001F480" };

  static void Check(bool holds, string what) {
    if (!holds) throw new Exception("not so: " + what);
  }

  static T Thrown<T>(Action act) where T : Exception {
    try {
      act();
    } catch (T exception) {
      return exception;
    }
    throw new Exception("no " + typeof(T).Name + " was thrown");
  }

  static Dungeon Generate(DungeonSpec of) { return service.Generate(new GenerateRequest { Spec = of }).Dungeon; }

  // Verify recomputes the digest, so it would notice any field that C# lost or changed.
  static void ADungeonSurvivesBeingSaved() {
    Dungeon dungeon = Dungeon.Parse(Generate(spec).ToBytes());
    Check(dungeon.Seed == spec.Seed && dungeon.Rows.Count == dungeon.Height, "the fields are read");
    Check(dungeon.Links.Any(link => link.Kind == LinkKind.Door), "enums are read");
    Check(service.Verify(new VerifyRequest { Dungeon = dungeon }).DigestsMatch, "it verifies");
    dungeon.Rooms[0].Tension ^= 1;
    Check(!service.Verify(new VerifyRequest { Dungeon = dungeon }).DigestsMatch, "an edit is sent");
    byte[] bytes = dungeon.ToBytes();
    Thrown<InvalidDataException>(() => Dungeon.Parse(bytes.Take(bytes.Length - 1).ToArray()));
  }

  static void PlayKeepsItsProgress() {
    var request = new EnterRoomRequest { Spec = spec, Actor = "ada", Search = new SearchAction() };
    request.Join = new JoinAction();
    Check(request.Search == null, "one action replaces another");
    request.Progress = Progress.Parse(service.EnterRoom(request).Progress.ToBytes());
    PlayerView view = service.GetPlayerView(new GetPlayerViewRequest { Spec = spec, Progress = request.Progress }).View;
    Check(view.Bounds.X < 0, "negative numbers are read");
    request.Enter = new EnterAction { ViewExit = view.Exits.First(exit => exit.State == ExitState.Open).Id };
    request.Progress = service.EnterRoom(request).Progress;
    Check(request.Progress.SeenExits.Any(exit => exit < 0), "zigzag numbers are read");
    request.Enter = new EnterAction { Room = 0 };
    Check(service.EnterRoom(request).Refusal.Reason == RefusalReason.NoWay, "a zero in a oneof is sent");
  }

  static void StreamsStopAndThrow() {
    var request = new GenerateStreamRequest { Spec = spec };
    int count = 0;
    service.GenerateStream(request, reply => ++count < 3);
    Check(count == 3, "false stops a stream");
    Thrown<TimeoutException>(() => service.GenerateStream(request, reply => { throw new TimeoutException(); }));

    var analyze = new AnalyzeRequest { Seeds = new SeedRange { First = 1, Last = 3 } };
    Analysis analysis = null;
    service.Analyze(analyze, reply => { analysis = reply.Analysis; return true; });
    Check(analysis.Distributions.Any(d => d.Mean > 1 && d.Mean < 1000), "fractions are read");
    analyze.Seeds.Last = 10000;
    Task slow = Task.Run(() => service.Analyze(analyze, reply => true));
    for (; !slow.IsCompleted; Thread.Sleep(5)) service.Cancel();
    Check(Thrown<UndercroftException>(slow.GetAwaiter().GetResult).Code == StatusCode.Cancelled, "Cancel ends a call");
  }

  static void FailuresNameTheirCause() {
    var failure = Thrown<UndercroftException>(() => Generate(new DungeonSpec { Seed = "1", Recipe = "x" }));
    Check(failure.Code == StatusCode.NotFound && failure.Message.Contains("crypt"), "a status has its text");
    failure = Thrown<UndercroftException>(() => service.CallJson("Generate", "{", reply => true));
    Check(failure.Code == StatusCode.InvalidArgument, "bad JSON is refused");
    Check(Thrown<UndercroftException>(() => new DungeonService("{\"x\": 1}")).Message.Contains("unknown option"),
          "bad options are refused");
    var closed = new DungeonService();
    closed.Dispose();
    Thrown<ObjectDisposedException>(() => closed.ListRecipes(new ListRecipesRequest()));
  }

  static void Main(string[] arguments) {
    ADungeonSurvivesBeingSaved();
    PlayKeepsItsProgress();
    StreamsStopAndThrow();
    FailuresNameTheirCause();
    foreach (string recipe in arguments.Skip(1)) {
      var lines = Enumerable.Range(1, int.Parse(arguments[0])).AsParallel().AsOrdered().Select(
          seed => recipe + " " + seed + " " + Generate(new DungeonSpec { Recipe = recipe, Seed = "" + seed }).Digest);
      foreach (string line in lines) Console.WriteLine(line);
    }
  }
}
