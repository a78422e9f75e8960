package dev.thaw.lookup.dynamodb;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.swap.Provided;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import org.osgi.service.component.annotations.Component;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.Crc32MismatchException;
import software.amazon.awssdk.core.exception.RetryableException;

/** DynamoDB's transient read failures. Throttling is one of them, though its status is 400. */
@Component
@Provided(name = "dynamodb")
public final class DynamoDbClassifier implements RetryClassifier {
  private static final Set<Integer> PASSING = Set.of(500, 502, 503, 504);

  @Override
  public Verdict classify(Throwable failure) {
    return RetryClassifier.cause(failure, AwsServiceException.class)
        .map(DynamoDbClassifier::judge)
        .orElseGet(() -> Verdict.retryIf(gotNoAnswer(failure)));
  }

  private static Verdict judge(AwsServiceException answer) {
    return answer.isThrottlingException() || PASSING.contains(answer.statusCode())
        ? Verdict.retryAfter(hint(answer))
        : Verdict.fail();
  }

  private static Optional<Duration> hint(AwsServiceException answer) {
    return Optional.ofNullable(answer.awsErrorDetails())
        .map(AwsErrorDetails::sdkHttpResponse)
        .flatMap(response -> response.firstMatchingHeader("x-amz-retry-after"))
        .filter(text -> text.matches("\\d{1,9}"))
        .map(text -> Duration.ofMillis(Long.parseLong(text)));
  }

  private static boolean gotNoAnswer(Throwable failure) {
    return RetryClassifier.cause(failure, SSLHandshakeException.class).isEmpty()
        && RetryClassifier.causes(failure)
            .anyMatch(cause ->
                cause instanceof IOException
                    || cause instanceof RetryableException
                    || cause instanceof ApiCallAttemptTimeoutException
                    || cause instanceof Crc32MismatchException);
  }
}
