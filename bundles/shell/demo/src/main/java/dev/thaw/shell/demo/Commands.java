package dev.thaw.shell.demo;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.util.List;
import org.osgi.annotation.bundle.Requirement;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/**
 * Runs other commands as a person would. A reference to the service would have the launcher start
 * every command's bundle; these requirements name the three that are used.
 */
@Requirement(namespace = "dev.thaw.command", name = "changes")
@Requirement(namespace = "dev.thaw.command", name = "swap")
@Requirement(namespace = "dev.thaw.command", name = "verify")
record Commands(BundleContext context) {
  void run(Console console, String name, List<String> arguments) {
    console.err().println("\n$ thaw " + name + " " + String.join(" ", arguments));
    ServiceReference<Command> command = find(name);
    try {
      if (CommandRunner.run("thaw " + name, context.getService(command), arguments, console) != 0) {
        throw new ThawException("The demo cannot go on.");
      }
    } finally {
      context.ungetService(command);
    }
  }

  private ServiceReference<Command> find(String name) {
    try {
      return context.getServiceReferences(Command.class, "(command.name=" + name + ")").stream()
          .findFirst()
          .orElseThrow(() -> new ThawException("The command " + name + " is not running."));
    } catch (InvalidSyntaxException e) {
      throw new IllegalArgumentException(name + " cannot be the name of a command", e);
    }
  }
}
