package dev.thaw.shell.gogo.attach;

import static java.net.StandardProtocolFamily.UNIX;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.osgi.service.component.annotations.ConfigurationPolicy.REQUIRE;

import dev.thaw.base.ThawException;
import dev.thaw.shell.gogo.Gogo;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets the container's own user attach a shell, once it is configured with a socket. */
@Component(configurationPid = "dev.thaw.shell", configurationPolicy = REQUIRE)
@Designate(ocd = AttachServer.Config.class)
public final class AttachServer {
  private static final Logger LOG = LoggerFactory.getLogger(AttachServer.class);

  @ObjectClassDefinition(name = "Thaw shell")
  public @interface Config {
    @AttributeDefinition(description = "The Unix socket to make for thaw shell --attach.")
    String socket();
  }

  private final Path socket;
  private final ServerSocketChannel server;
  private final ExecutorService threads =
      Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().name("thaw-shell").factory());

  @Activate
  public AttachServer(Config config, @Reference Gogo gogo) {
    socket = Path.of(config.socket()).toAbsolutePath();
    try {
      server = listen(socket);
    } catch (IOException e) {
      throw ThawException.because("No shell can attach at " + socket, e);
    }
    threads.execute(() -> accept(gogo));
    LOG.info("A shell can attach at {}", socket);
  }

  @Deactivate
  void close() throws IOException {
    server.close();
    threads.shutdownNow();
    Files.deleteIfExists(socket);
  }

  private void accept(Gogo gogo) {
    try {
      while (true) {
        threads.execute(new Attachment(gogo, new Wire(server.accept())));
      }
    } catch (IOException | RejectedExecutionException e) {
      if (server.isOpen()) {
        LOG.warn("No more shells can attach at {}", socket, e);
      }
    }
  }

  /** Binds in a private folder, so that the socket is never open to others, whatever the umask. */
  private static ServerSocketChannel listen(Path socket) throws IOException {
    refuseIfTaken(socket);
    Path folder =
        Files.createTempDirectory(Files.createDirectories(socket.resolveSibling(".")), "");
    Path hidden = folder.resolve("s");
    ServerSocketChannel server = ServerSocketChannel.open(UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(hidden));
      Files.setPosixFilePermissions(hidden, PosixFilePermissions.fromString("rw-------"));
      Files.move(hidden, socket, ATOMIC_MOVE);
      return server;
    } catch (IOException e) {
      server.close();
      throw e;
    } finally {
      Files.deleteIfExists(hidden);
      Files.delete(folder);
    }
  }

  private static void refuseIfTaken(Path socket) throws IOException {
    if (!Files.exists(socket, NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.readAttributes(socket, BasicFileAttributes.class, NOFOLLOW_LINKS).isOther()) {
      throw new IOException("it exists and is not a socket");
    }
    try (var _ = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      throw new IOException("another container listens there; give this one a socket of its own");
    } catch (ConnectException _) {
      // A container that was killed left it.
    }
  }
}
