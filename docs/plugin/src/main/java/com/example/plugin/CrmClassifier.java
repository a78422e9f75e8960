package com.example.plugin;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.swap.Provided;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import org.osgi.service.component.annotations.Component;

/** The passing failures of a store named {@code crm}: no connection, or no answer in time. */
@Component
@Provided(name = "crm")
public final class CrmClassifier implements RetryClassifier {
  @Override
  public Verdict classify(Throwable failure) {
    return Verdict.retryIf(
        RetryClassifier.causes(failure)
            .anyMatch(e -> e instanceof ConnectException || e instanceof SocketTimeoutException));
  }
}
