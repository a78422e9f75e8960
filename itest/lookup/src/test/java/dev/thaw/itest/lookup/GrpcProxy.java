package dev.thaw.itest.lookup;

import com.google.protobuf.Empty;
import com.google.protobuf.Message;
import com.google.rpc.RetryInfo;
import dev.thaw.lookup.google.GoogleChannel;
import io.grpc.CallOptions;
import io.grpc.ClientInterceptors;
import io.grpc.Grpc;
import io.grpc.HandlerRegistry;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A gRPC proxy on loopback. It reads every message as an Empty, which keeps unknown fields. */
public final class GrpcProxy implements AutoCloseable {
  private static final Metadata.Key<String> AUTHORIZATION = GoogleChannel.header("authorization");

  private final String readMethod;
  private final Faults faults;
  private final ManagedChannel backend;
  private final Server server;
  private final WireProxy wire;
  private volatile Metadata lastHeaders = new Metadata();

  public GrpcProxy(int serverPort, String readMethod, Faults faults) throws IOException {
    this.readMethod = readMethod;
    this.faults = faults;
    backend =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", serverPort, InsecureChannelCredentials.create())
            .proxyDetector(_ -> null)
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .build();
    server = onLoopback().fallbackHandlerRegistry(new Forwarder()).build().start();
    wire = new WireProxy(server.getPort(), (in, _) -> chunk(in), faults);
  }

  static NettyServerBuilder onLoopback() {
    return NettyServerBuilder.forAddress(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  static Metadata hint(int milliseconds) {
    RetryInfo.Builder hint = RetryInfo.newBuilder();
    hint.getRetryDelayBuilder()
        .setSeconds(milliseconds / 1_000)
        .setNanos(milliseconds % 1_000 * 1_000_000);
    return trailer(hint.build());
  }

  static Metadata trailer(Message detail) {
    Metadata trailers = new Metadata();
    trailers.put(ProtoUtils.keyForProto(detail), detail);
    return trailers;
  }

  public String address() {
    return wire.address();
  }

  Metadata lastHeaders() {
    return lastHeaders;
  }

  /** Calls the server behind the proxy, to set a test up. */
  <R extends Message> R call(String method, Message request, R reply) {
    Metadata owner = new Metadata();
    owner.put(AUTHORIZATION, "Bearer owner");
    return forward(GoogleChannel.method(method, request, reply), owner, request).getFirst();
  }

  @Override
  public void close() throws IOException {
    wire.close();
    server.shutdownNow();
    backend.shutdownNow();
  }

  private static byte[] chunk(DataInputStream in) throws IOException {
    byte first = in.readByte();
    byte[] chunk = new byte[1 + in.available()];
    chunk[0] = first;
    in.readFully(chunk, 1, chunk.length - 1);
    return chunk;
  }

  private <Q, R> List<R> forward(MethodDescriptor<Q, R> method, Metadata headers, Q request) {
    Metadata passed = new Metadata();
    if (headers.containsKey(AUTHORIZATION)) {
      passed.put(AUTHORIZATION, headers.get(AUTHORIZATION));
    }
    List<R> replies = new ArrayList<>();
    ClientCalls.blockingServerStreamingCall(
            ClientInterceptors.intercept(
                backend, MetadataUtils.newAttachHeadersInterceptor(passed)),
            method,
            CallOptions.DEFAULT,
            request)
        .forEachRemaining(replies::add);
    return replies;
  }

  private void answer(ServerCall<Empty, Empty> call, Metadata headers, Empty request)
      throws IOException {
    lastHeaders = headers;
    Fault fault =
        readMethod.equals(call.getMethodDescriptor().getBareMethodName())
            ? faults.next()
            : Fault.NONE;
    switch (fault) {
      case UNAVAILABLE -> call.close(Status.UNAVAILABLE, new Metadata());
      case THROTTLED -> call.close(Status.RESOURCE_EXHAUSTED, hint(5));
      case DENIED ->
          call.close(Status.PERMISSION_DENIED.withDescription("permission denied"), new Metadata());
      case DROPPED -> wire.dropConnections();
      case SILENT -> {}
      case NONE, CUT -> {
        List<Empty> replies = forward(call.getMethodDescriptor(), headers, request);
        call.sendHeaders(new Metadata());
        replies
            .subList(0, fault == Fault.CUT ? replies.size() / 2 : replies.size())
            .forEach(call::sendMessage);
        Status reset = Status.INTERNAL.withDescription("stream terminated by RST_STREAM");
        call.close(fault == Fault.CUT ? reset : Status.OK, new Metadata());
      }
    }
  }

  private final class Forwarder extends HandlerRegistry implements ServerCallHandler<Empty, Empty> {
    @Override
    public ServerMethodDefinition<?, ?> lookupMethod(String name, String authority) {
      Empty any = Empty.getDefaultInstance();
      return ServerMethodDefinition.create(GoogleChannel.method(name, any, any), this);
    }

    @Override
    public ServerCall.Listener<Empty> startCall(ServerCall<Empty, Empty> call, Metadata headers) {
      call.request(1);
      return new ServerCall.Listener<>() {
        @Override
        public void onMessage(Empty request) {
          try {
            answer(call, headers, request);
          } catch (StatusRuntimeException e) {
            call.close(e.getStatus(), e.getTrailers() == null ? new Metadata() : e.getTrailers());
          } catch (IOException e) {
            call.close(Status.fromThrowable(e), new Metadata());
          }
        }
      };
    }
  }
}
