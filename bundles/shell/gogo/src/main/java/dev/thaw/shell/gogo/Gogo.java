package dev.thaw.shell.gogo;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import dev.thaw.shell.Command;
import dev.thaw.shell.Console;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Function;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers each {@link Command} to Gogo as {@code thaw:NAME}, and opens sessions. Thread-safe. */
@Component(service = Gogo.class, immediate = true)
public final class Gogo {
  static final String SCOPE = "thaw";

  private final BundleContext context;
  private final CommandProcessor processor;
  private final SortedMap<String, Command> commands = new ConcurrentSkipListMap<>();
  private final Map<Command, ServiceRegistration<?>> functions = new ConcurrentHashMap<>();

  @Activate
  public Gogo(BundleContext context, @Reference CommandProcessor processor) {
    this.context = context;
    this.processor = processor;
  }

  /** A session that writes to the console, and never reads from it. */
  public Session open(Console console) {
    return new GogoSession(processor, commands, console);
  }

  @Reference(
      cardinality = MULTIPLE,
      policy = DYNAMIC,
      target = "(!(|(command.name=shell)(command.name=serve)))")
  void addCommand(Command command, Map<String, Object> properties) {
    String name = String.valueOf(properties.get("command.name"));
    commands.put(name, command);
    functions.put(
        command,
        context.registerService(
            Function.class,
            new CommandFunction(SCOPE + ":" + name, command),
            FrameworkUtil.asDictionary(
                Map.of(
                    CommandProcessor.COMMAND_SCOPE, SCOPE,
                    CommandProcessor.COMMAND_FUNCTION, name))));
  }

  void removeCommand(Command command) {
    commands.values().remove(command);
    ServiceRegistration<?> function = functions.remove(command);
    if (function != null) {
      function.unregister();
    }
  }
}
