"""Which methods and tables belong together."""

COMPARISON, CONDENSATION = "Comparison paper", "Condensation paper"  # A and B, in the code

# Paper A's seven. It calls k-center G-Coreset.
CORESETS = ["k-center", "leverage"]
GAUSSIAN = ["gmm", "gaussian-copula"]
NEURAL = ["ctgan", "tvae"]
GENERATORS_A = [*GAUSSIAN, *NEURAL]
PAPER_A = [*CORESETS, "k-means", *GENERATORS_A]
STUDY_A = ["random", "guided", "facility-location", "k-medoids", *PAPER_A]
UNSUPERVISED = [*CORESETS, "facility-location", "k-medoids"]  # real rows, chosen without labels
LEARNERS_A = ["xgboost", "random-forest", "svm"]
TAIL_MEASURES = ["skewness", "kurtosis", "tail_ratio", "mahalanobis_tail"]

MATCHING = ["distribution-matching", "attention-matching", "gradient-matching"]
MATCHING_FROM_REAL = [f"{name} (real start)" for name in MATCHING]
SELECTORS = ["random", "least-confidence", "k-center"]
DIFFUSION = ["tabsyn", "tabddpm", "stasy"]
GENERATORS = [*DIFFUSION, "great"]
OURS = ["guided", "guided-synthetic"]
LEARNERS_B = ["mlp", "xgboost", "random-forest", "decision-tree", "adaboost"]
OWN_DATASETS_B = [
    *("adult", "credit_default", "online_shoppers", "magic", "wine", "fourier"),
    *("covertype", "covertype_sample"),
]
FRAUD_SHAPED = "fraud_shaped"  # random numbers, in the shape of paper A's Credit Card Fraud

# guided's constants were tuned on these, so they are no evidence for it.
DEVELOPMENT_TABLES = [
    *("adult", "bank_marketing", "magic", "online_shoppers", "credit_default", "covertype_sample"),
    *("bike_sharing", "beijing_pm25", "appliances_energy"),
]
TUNED_ON = [*DEVELOPMENT_TABLES, "covertype"]
