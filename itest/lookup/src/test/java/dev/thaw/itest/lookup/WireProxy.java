package dev.thaw.itest.lookup;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A TCP proxy between two loopback ports, which can answer a read in the server's place. */
final class WireProxy implements AutoCloseable {
  /** As much of a protocol as it takes to find its reads and refuse them. */
  interface Protocol {
    /** All that a client sends before it waits for an answer. */
    byte[] request(DataInputStream in, boolean first) throws IOException;

    default boolean isRead(byte[] request) {
      return false;
    }

    default byte[] refusal(Fault fault) {
      throw new UnsupportedOperationException(fault.name());
    }
  }

  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final int serverPort;
  private final Protocol protocol;
  private final Faults faults;

  WireProxy(int serverPort, Protocol protocol, Faults faults) throws IOException {
    this.serverPort = serverPort;
    this.protocol = protocol;
    this.faults = faults;
    background(() -> {
      while (true) {
        Socket client = listener.accept();
        background(() -> serve(client));
      }
    });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  void dropConnections() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    dropConnections();
  }

  private void serve(Socket client) throws IOException {
    clients.add(client);
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      AtomicBoolean cut = new AtomicBoolean();
      background(() -> copyReplies(server, client, cut));
      DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
      for (boolean first = true; ; first = false) {
        byte[] request = protocol.request(in, first);
        Fault fault = protocol.isRead(request) ? faults.next() : Fault.NONE;
        switch (fault) {
          case NONE, CUT -> {
            cut.set(fault == Fault.CUT);
            server.getOutputStream().write(request);
          }
          case UNAVAILABLE, THROTTLED, DENIED ->
              client.getOutputStream().write(protocol.refusal(fault));
          case DROPPED -> client.close();
          case SILENT -> {}
        }
      }
    } finally {
      clients.remove(client);
    }
  }

  private static void copyReplies(Socket server, Socket client, AtomicBoolean cut)
      throws IOException {
    try (client) {
      byte[] buffer = new byte[1 << 16];
      for (int n; (n = server.getInputStream().read(buffer)) >= 0; ) {
        // Read first: once the client has this reply, it may send a request that is to be cut.
        boolean last = cut.get();
        client.getOutputStream().write(buffer, 0, last ? n / 2 : n);
        if (last) {
          return;
        }
      }
    }
  }

  private interface Io {
    void run() throws IOException;
  }

  private static void background(Io work) {
    Thread.startVirtualThread(() -> {
      try {
        work.run();
      } catch (IOException _) {
        // One side has hung up, which is how each of these ends.
      }
    });
  }
}
