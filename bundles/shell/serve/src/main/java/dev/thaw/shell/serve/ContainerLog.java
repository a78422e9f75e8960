package dev.thaw.shell.serve;

import java.util.Collections;
import java.util.Objects;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.log.LogEntry;
import org.osgi.service.log.LogLevel;
import org.osgi.service.log.LogListener;
import org.osgi.service.log.LogReaderService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes on what goes wrong in the framework, its components and its watched folders. */
@Component(service = {})
public final class ContainerLog implements LogListener {
  private static final Logger LOG = LoggerFactory.getLogger(ContainerLog.class);

  private final LogReaderService reader;
  private String last = "";

  @Activate
  public ContainerLog(@Reference LogReaderService reader) {
    this.reader = reader;
    reader.addLogListener(this);
    Collections.list(reader.getLog()).reversed().forEach(this::logged);
  }

  @Deactivate
  void close() {
    reader.removeLogListener(this);
  }

  /** File Install tries a bundle again and again; its failure is told once. */
  @Override
  public synchronized void logged(LogEntry entry) {
    if (entry.getLogLevel() != LogLevel.ERROR && entry.getLogLevel() != LogLevel.WARN) {
      return;
    }
    String message = String.valueOf(entry.getMessage());
    String whole = message + Objects.toString(entry.getException(), "");
    if (!whole.equals(last)) {
      last = whole;
      LOG.warn(message, entry.getException());
    }
  }
}
