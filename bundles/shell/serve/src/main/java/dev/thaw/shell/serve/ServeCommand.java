package dev.thaw.shell.serve;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.UserFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code thaw serve}: points File Install at two folders, and waits. */
@Component
@CommandName("serve")
public final class ServeCommand implements Command {
  private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);
  private static final String ANY_BUNDLE = "?";

  private final BundleContext context;
  private final ConfigurationAdmin configurations;

  @Activate
  public ServeCommand(BundleContext context, @Reference ConfigurationAdmin configurations) {
    this.context = context;
    this.configurations = configurations;
  }

  @Override
  public Call newCall() {
    return new Serve();
  }

  @CommandLine.Command(
      description = {
        "Runs every pipeline in etc/ and every bundle in deploy/, until it is stopped.",
        "Files that are added, changed or removed there take effect within a second or two."
      },
      footer = "%nExample:%n  thaw serve --etc /etc/thaw")
  private final class Serve implements Call {
    @Option(
        names = "--etc",
        paramLabel = "DIR",
        description = "The folder of .cfg files. Default: etc/ in the installation.")
    @Nullable Path etc;

    @Option(
        names = "--deploy",
        paramLabel = "DIR",
        description = "The folder of bundles. Default: deploy/ in the installation.")
    @Nullable Path deploy;

    @Option(
        names = "--socket",
        paramLabel = "FILE",
        description = "Where thaw shell --attach connects. Default: ~/.thaw/thaw.sock.")
    @Nullable Path socket;

    @Override
    public int run(Console console) throws IOException {
      Path configuration = folder(etc, "etc", console);
      Path bundles = folder(deploy, "deploy", console);
      Path place = socket == null ? UserFiles.socket() : console.directory().resolve(socket);
      configurations
          .getConfiguration("dev.thaw.shell", ANY_BUNDLE)
          .update(FrameworkUtil.asDictionary(Map.of("socket", place.toString())));
      BundleLog log = new BundleLog();
      context.addBundleListener(log);
      watch("deploy", bundles, ".*\\.(jar|cfg)");
      watch("etc", configuration, ".*\\.cfg");
      LOG.info("Serving {} and {}", configuration, bundles);
      try {
        Thread.currentThread().join();
      } catch (InterruptedException _) {
        LOG.info("Stopping");
      }
      context.removeBundleListener(log);
      return CommandRunner.SUCCESS;
    }
  }

  private static Path folder(@Nullable Path given, String name, Console console) {
    Path folder =
        given == null
            ? Path.of(System.getProperty("thaw.home", ""), name)
            : console.directory().resolve(given);
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      throw new ThawException("--" + name + ": " + folder + " is not a folder that can be read.");
    }
    return folder.toAbsolutePath().normalize();
  }

  private void watch(String name, Path folder, String files) throws IOException {
    configurations
        .getFactoryConfiguration("org.apache.felix.fileinstall", name, ANY_BUNDLE)
        .update(
            FrameworkUtil.asDictionary(
                Map.of(
                    "felix.fileinstall.dir", folder.toString(),
                    "felix.fileinstall.filter", files,
                    "felix.fileinstall.subdir.mode", "skip",
                    "felix.fileinstall.poll", "500",
                    "felix.fileinstall.noInitialDelay", "true")));
  }
}
